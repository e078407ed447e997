"""The print kit of an Edge game, as a PDF."""
