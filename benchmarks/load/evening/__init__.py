"""An Edge evening through the pages, with a small cast and a large one."""
