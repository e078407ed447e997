import html
import re

from dustup.web.http.visit import csrf_token


def get(server, path=""):
    cookie = {"Cookie": f"operator={server.store.operator_token()}"}
    return server.http.get(f"/operator/{path}", headers=cookie)


def post(server, path, files=None, **fields):
    token = server.store.operator_token()
    data, cookie = {"_csrf": csrf_token(token), **fields}, {"Cookie": f"operator={token}"}
    return server.http.post(f"/operator/{path}", data=data, files=files, headers=cookie)


def refusal(answer):
    """The message on a page that refused something."""
    assert answer.status_code == 400, answer.text
    banners = re.findall(r'role="alert">(.*?)</(?:p>\s*<(?!p>)|div>)', answer.text, re.S)
    return html.unescape(" ".join(banners))
