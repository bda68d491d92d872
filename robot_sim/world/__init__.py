"""The room, what is in it, and what each step does to it."""
