"""Keeps what the operator has chosen, and puts it into effect."""
