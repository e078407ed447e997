"""What each seat sees, and can do."""
