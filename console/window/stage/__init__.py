"""The stage: one strip that tells the story of each command, for an audience."""
