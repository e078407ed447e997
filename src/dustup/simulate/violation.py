"""How a check fails."""


class Violation(Exception):
    pass


def require(holds: object, kind: str, detail: object) -> None:
    if not holds:
        raise Violation(f"{kind}: {detail}")
