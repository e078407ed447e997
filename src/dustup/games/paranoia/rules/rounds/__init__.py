"""A round, from declaring to publishing."""
