"""Labelling commands with the parser's help. Nothing here knows Qt."""
