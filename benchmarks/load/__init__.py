"""dustup beside boardgame.io under load, and the other targets for speed. See `benchmarks/run`."""
