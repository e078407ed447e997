"""The rows of a scenario: their fields, and how they are checked, edited and merged."""
