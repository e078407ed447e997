"""Parses and formats what people write, with markdown-it-py.

A GM's document is CommonMark. A post keeps every number and sign, which CommonMark would eat in
`2*3*4` and `+ 2`. `parsing.parse` gives a tree of either, and `html.prose` gives HTML.
"""
