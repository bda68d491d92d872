"""Labelled sentences: reading them, importing them and generating them."""
