"""Edge: a game of live-action combat, with cards. Its rules cite clauses such as E7."""
