"""Reads a sentence into requests, with no help from the parser."""
