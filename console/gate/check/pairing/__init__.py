"""Pairs what the words request with what the plan does."""
