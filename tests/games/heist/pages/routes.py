from pathlib import Path

from dustup.core.roles import Role
from dustup.web.http.routes import GamePages, Page, get


async def home(visit):
    return Page("heist/home.html")


PAGES = GamePages(Path(__file__).parent, [get("", home, Role.PLAYER, Role.GM, live=True)])
