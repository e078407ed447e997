"""Internal. Sends the outbox by mail and to Discord, away from any command."""
