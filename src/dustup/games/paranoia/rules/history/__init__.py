"""What happened, in words, and who may read it."""
