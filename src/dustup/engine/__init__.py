"""Plays any rule system in memory: its log, history, clock and undo. It does no I/O."""
