"""The parts of the GM's console that serve both systems."""
