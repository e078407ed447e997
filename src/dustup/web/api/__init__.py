"""The JSON API and its schema."""
