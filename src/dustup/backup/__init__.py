"""Makes, checks, rotates and restores copies of games."""
