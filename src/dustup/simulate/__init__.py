"""Seeded bots play through the real host and store, while things break."""
