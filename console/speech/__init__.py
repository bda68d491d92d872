"""Hearing and speaking. Only `devices` knows Qt."""
