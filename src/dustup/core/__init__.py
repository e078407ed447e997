"""Internal. What a rule system provides, and what all of them share. It is pure."""
