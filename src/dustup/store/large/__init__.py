"""Moving and writing much data without keeping other games waiting."""
