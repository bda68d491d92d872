"""Data that ships with the product: kinds, scenes, phrasings, icons, the policy and the weights."""

from pathlib import Path

ROOT = Path(__file__).parent
