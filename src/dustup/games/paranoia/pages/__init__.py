"""Paranoia's pages."""
