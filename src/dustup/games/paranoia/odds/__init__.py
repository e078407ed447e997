"""Exact odds, from the rules' own functions."""
