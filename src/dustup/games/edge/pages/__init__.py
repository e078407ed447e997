"""Edge's pages: a player's phone, the Klinik desk, the wall display and the GM's console."""
