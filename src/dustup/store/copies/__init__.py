"""Backs games up, restores and deletes them, and checks their rows."""
