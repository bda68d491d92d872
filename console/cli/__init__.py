"""The command line."""

import gc

# Starting up makes many objects and frees few. Collecting as often as Python likes only slows it.
gc.set_threshold(20_000)
