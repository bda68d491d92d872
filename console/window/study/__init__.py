"""The window of a study's participant."""
