"""Internal. Live games: one queue a game, commit, publish, timers."""
