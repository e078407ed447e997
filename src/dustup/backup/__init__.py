"""Internal. Making, checking, rotating and restoring copies of games."""
