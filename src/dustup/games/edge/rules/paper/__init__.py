"""Fights that were played on paper, each judged at its own time."""
