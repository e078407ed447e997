"""References such as [[Ada Quill:they]], which follow a new name or new pronouns."""
