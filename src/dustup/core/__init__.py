"""What a game's rules must provide, and the pure code that all games' rules share."""
