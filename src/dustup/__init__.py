"""The referee's assistant for games of secrets."""
