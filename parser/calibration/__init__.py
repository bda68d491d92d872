"""Confidences, and thresholds with a bound on their risk."""
