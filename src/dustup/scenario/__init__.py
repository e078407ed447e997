"""Reads scenarios from YAML, JSON, workbooks and CSV files, and writes them back."""
