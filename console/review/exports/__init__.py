"""Logs as files for other tools. What operators typed stays text in all of them."""
