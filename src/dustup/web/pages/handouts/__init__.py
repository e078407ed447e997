"""The pages for fields, groups and handouts, and for the start and end of play."""
