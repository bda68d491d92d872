"""Test doubles and harnesses that the tests and the benchmarks share."""
