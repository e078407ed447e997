"""Play in Discord. It reads views and history, and sends commands, as a seat's pages do.

Only `bot` and the modules that import it load discord.py, and only once a game has a token.
"""
