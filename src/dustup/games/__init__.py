"""The games: one package for each, with its rules, pages and importer."""
