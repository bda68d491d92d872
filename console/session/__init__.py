"""The session and its gate. It takes inputs and emits events, and knows no Qt."""
