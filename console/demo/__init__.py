"""Scripted shows. Every line goes through the real console and gate."""
