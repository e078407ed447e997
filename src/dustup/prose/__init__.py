"""What people type, in a Markdown that never drops or renumbers anything.

CommonMark renumbers lists, eats the signs in `2*3*4` and `+ 2`, and discards a table's spare
cells, so its parsers do not serve. Here a mark counts only where it plainly is one, and all else
stays as it was typed. `parse` gives a tree for any layout, and `prose` gives HTML.
"""

from dustup.prose.blocks import parse, picture_names
from dustup.prose.html import SHORT, prose
from dustup.prose.quoting import quotation

__all__ = ["SHORT", "parse", "picture_names", "prose", "quotation"]
