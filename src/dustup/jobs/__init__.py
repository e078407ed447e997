"""Runs long jobs in other processes, with a deadline and progress, so that no game waits.

A job is a module's own function, whose arguments and result are pickled. It may read the database
but never writes to it, so a worker can be killed at any moment and nothing is lost.
"""
