"""The room, as a map and in 3D."""
