"""Lessons as people say them: teaching, asking about and forgetting them."""
