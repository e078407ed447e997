"""Parses and formats what people type, in a Markdown that never drops or renumbers anything.

CommonMark renumbers lists, eats the signs in `2*3*4` and `+ 2`, and discards a table's spare
cells, so its parsers do not serve. Here a mark counts only where it plainly is one, and all else
stays as it was typed. `blocks.parse` gives a tree, and `html.prose` gives HTML.
"""
