"""Keeps games on disk, behind one interface for SQLite and PostgreSQL."""

from dustup.store.failures import StoreDown
from dustup.store.store import Store

__all__ = ["Store", "StoreDown"]
