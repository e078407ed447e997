"""Scenes, and what happens in them outside a round."""
