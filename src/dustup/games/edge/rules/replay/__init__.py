"""Parts of `evolve`. Nothing here decides anything."""
