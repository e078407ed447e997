"""Scenarios: YAML, JSON, workbooks and CSV files to the rules' own types, and back."""

from dustup.scenario.reading import Reading, from_data, load, read, read_upload
from dustup.scenario.writing import template, to_data

__all__ = ["Reading", "from_data", "load", "read", "read_upload", "template", "to_data"]
