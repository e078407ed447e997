"""Internal. One package for each game."""
