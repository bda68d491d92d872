"""The screen for labelling commands."""
