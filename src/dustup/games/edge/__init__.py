"""Edge: live-action combat, clauses E1 to E36."""
