"""Long jobs, done in another process at low priority so that no game waits for them.

A job is a module's own function. Its arguments, its result and its errors are pickled, so keep
them few: hand over the store and a game's id, and give back bytes.
"""
