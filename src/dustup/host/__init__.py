"""Keeps games in memory while a server runs: it commits their commands and tells their pages."""
