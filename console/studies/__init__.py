"""Measurements of the parser, the gate and the readback, and the certified threshold."""
