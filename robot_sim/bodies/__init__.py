"""What turns steps into motion."""
