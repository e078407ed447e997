"""The print kit, as a PDF."""
