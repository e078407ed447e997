"""Fields, groups and handouts, and the start and end of play: a part that any game can take in."""
