"""The GM's corrections."""
