"""What a question asks, whether it is so, and the answer in English."""
