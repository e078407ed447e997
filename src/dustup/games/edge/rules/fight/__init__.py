"""A fight, from the attack to the result."""
