"""Pictures of the room: meshes, textures, light and the camera."""
