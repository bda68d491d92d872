"""From wrong runs to a policy that holds them, and the proof that it does."""
