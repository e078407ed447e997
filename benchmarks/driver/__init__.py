"""Starts servers and plays against them, through the command line and HTTP alone."""
