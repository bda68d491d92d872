"""The microphone and the speaker, through QtMultimedia."""
