"""The rows of a scenario: their fields, and how they are checked, added, edited and merged."""
