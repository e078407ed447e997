"""Reads, plays and writes scripts: scenarios with steps."""
