"""The studies that play several lines through a real session."""
