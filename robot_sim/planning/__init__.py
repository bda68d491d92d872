"""From a program to a plan and its losses, by a dry run."""
