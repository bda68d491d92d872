"""The log: one append-only, hash-chained SQLite file."""
