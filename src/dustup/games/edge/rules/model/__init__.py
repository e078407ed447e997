"""The scenario, commands, events and state."""
