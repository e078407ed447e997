"""All that the benchmarks know of how the pages are written. Mend it here after a redesign.

To compare across a redesign, each pattern must match both the old pages and the new.
"""

import re

# How the pages' script finds its work.
FORM = re.compile(r'<form[^>]* action="([^"]+)" data-command([^>]*)>(.*?)</form>', re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)">')
SELECT = re.compile(r'<select name="(\w+)".*?<option value="([^"]+)"', re.DOTALL)
STREAM = re.compile(rb' data-stream(?:="([^"]*)")?>')
SHOWN = re.compile(
    r'id="shown" hidden data-action="(.*?)" data-csrf="(.*?)" data-tokens="(.*?)"', re.DOTALL
)
LINK = re.compile(r'<a\b[^>]* href="([^"]+)"')
REFRESH = re.compile(r'http-equiv="refresh"')

# What an evening's players look for.
ROAMING = "You are free to roam"
COUNTDOWN = "data-until"
TURN = re.compile(rb"turn&#34;:&#34;([\w.-]+)&#34;")
LOOT = re.compile(r'<b class="code">(\d+)</b>[^\n]*data-looter')
DISMISS = re.compile(r'id="(dismiss-[^"]+)"')
HANDOUT_LINK = r'{title}</p>\s*<a class="button" href="([^"]+)"'
HANDOUT_OPEN = "{title}</h1>"

# CSS selectors, for Chromium.
FINALIZE = """form:has([name=_given][value*='"finalize"'])"""
USABLE_ATTACK = """form:has([name=_given][value*='"attack"']) button:not([data-settling])"""
