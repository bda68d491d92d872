"""The speech recognisers and their models."""
