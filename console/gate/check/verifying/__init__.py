"""Finds the objections in a pairing of words and plan."""
