"""English as the console reads it. The parser has a lexicon of its own, and shares nothing of this."""
