"""Spreadsheets: files to grids of text, grids to tables, tables to plain data, and back."""
