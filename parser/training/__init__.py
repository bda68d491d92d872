"""Building the parser's weights."""
