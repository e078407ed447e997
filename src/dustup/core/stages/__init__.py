"""The stages of a game: waiting, playing, ended and revealed."""
