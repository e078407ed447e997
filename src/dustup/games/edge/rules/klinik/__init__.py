"""What follows a fight: loot, time out and temporary characters."""
