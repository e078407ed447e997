"""Paranoia: damage and rounds by post, clauses P1 to P35."""
