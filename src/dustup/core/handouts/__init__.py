"""Documents for players: who may read each, and when it comes."""
