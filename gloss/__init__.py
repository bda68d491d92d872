"""Programs, plans and losses in English."""
