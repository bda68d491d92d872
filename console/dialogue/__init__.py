"""What an input means in its conversation: replies, choices, corrections and memory."""
