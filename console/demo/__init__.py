"""Scripted shows. Every line goes through the real parser and gate."""
