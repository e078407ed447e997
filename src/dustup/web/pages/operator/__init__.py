"""The pages that only the operator can open."""
