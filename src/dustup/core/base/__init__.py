"""The base classes that give a game fields, groups, handouts and stages."""
