"""Named groups of characters, which a GM can address as one."""
