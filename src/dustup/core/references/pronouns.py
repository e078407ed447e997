"""A character's pronouns, from the way in which people write them."""

FORMS = ("they", "them", "their", "theirs", "themself")

_USUAL = {
    "they": FORMS,
    "any": FORMS,
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "it": ("it", "it", "its", "its", "itself"),
}


def read_pronouns(text: str) -> tuple[str, ...] | None:
    """The five forms, or None if the text does not give them. Of "she/they" the first is used."""
    parts = tuple(part.strip() for part in (text or "they").lower().split("/"))
    return parts if len(parts) == len(FORMS) and all(parts) else _USUAL.get(parts[0])
