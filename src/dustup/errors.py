"""The error for anything that a user got wrong in a file, flag or upload."""


class BadInput(ValueError):
    """Each of `messages` names one place and its cause."""

    def __init__(self, *messages: str) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages
