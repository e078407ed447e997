"""Turns a writer's own files, from Word or any editor, into Markdown and pictures."""
