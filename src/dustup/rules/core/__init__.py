"""What both rule systems share."""
