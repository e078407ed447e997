"""The GM's own columns in the cast: who sees each, and the counters among them."""
