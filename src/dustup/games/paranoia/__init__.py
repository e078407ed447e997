"""Paranoia: a game of rounds and damage, played by post. Its rules cite clauses such as P9."""
