"""A study with real participants: its file, its prompts, their answers, and the analysis."""
