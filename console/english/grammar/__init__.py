"""Reads tokens into clauses, noun phrases and requests."""
