"""Internal. Runs any rule system: the log, the clock and undo. As pure as the rules."""
