"""Listening and speaking in the window."""
