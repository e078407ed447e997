"""Gives any printout what it needs: fonts, safe text, prose and the server's address."""
