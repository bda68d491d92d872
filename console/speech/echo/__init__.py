"""Echo cancellation, so that a person can be heard over the console's voice."""
