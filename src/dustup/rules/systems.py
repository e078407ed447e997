"""The rule systems by name. Each is imported on first use, to keep the command line quick."""

from dustup.rules.core.system import System

NAMES = ("edge", "paranoia")


def system_named(name: str) -> System:
    if name == "edge":
        from dustup.rules.edge.system import EDGE

        return EDGE
    if name == "paranoia":
        from dustup.rules.paranoia.system import PARANOIA

        return PARANOIA
    raise LookupError(f"There is no rule system called '{name}'.")
