"""Reviewers' verdicts: how they are given, stored and turned into a corpus."""
