"""Internal. The JSON API and the pages."""
