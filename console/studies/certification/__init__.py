"""Certifying a threshold on a labelled corpus."""
