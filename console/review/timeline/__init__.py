"""The inputs of one or more logs in order, each linked to what came of it."""
