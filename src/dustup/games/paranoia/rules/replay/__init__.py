"""The parts of `evolve`. Like it, they call no rule."""
