"""The made-up games that are measured."""
