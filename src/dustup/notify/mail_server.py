"""The operator's mail settings, and the URL in which `--mail` gives them."""

import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, unquote_plus

from dustup.core.names import listed
from dustup.errors import BadInput
from dustup.notify.delivery import TIMEOUT
from dustup.notify.mail_providers import NO_MICROSOFT, PROVIDERS, takes_no_password

Security = Literal["starttls", "ssl", "insecure"]
PORTS: dict[Security, int] = {"starttls": 587, "ssl": 465, "insecure": 25}
EXAMPLE = "mailtos://user:password@smtp.example.org?from=dustup@example.org"

_ADDRESS = r"[\w.+'&=#$~%!/*^-]+@[\w.-]+"
# People type @ / ? and # into a user or a password as they are, which `urlsplit` would misread.
_URL = re.compile(r"(mailtos?)://(.*?)(?:\?((?:[+\w%-]+=.*)?))?", re.I)
_SERVER = r"(?P<host>\[[\da-fA-F:.]+\]|[\w.-]*)(?::(?P<port>\d{1,9}))?"
_PLAIN = re.compile(rf"(?:(?P<login>[^/]*)@)?{_SERVER}(?P<path>/.*)?")
_WITH_SLASHES = re.compile(rf"(?P<login>.*:.*)@{_SERVER}/?")
_OPTIONS = ("from", "name", "mode", "reply", "verify")
_PARTS = {"user": "login", "pass": "login", "password": "login", "smtp": "host", "port": "port"}
_NO = ("0", "n", "no", "f", "false", "off", "never", "deny", "disable", "disabled")


@dataclass(frozen=True)
class MailServer:
    """Making one raises `BadInput` if it could not work. `mail.check` tries it for real.

    The settings file stores these fields by name.
    """

    host: str
    port: int
    security: Security
    sender: str
    sender_name: str = ""
    user: str = ""
    password: str = field(default="", repr=False)
    verify: bool = True  # whether the server's certificate is checked
    timeout: float = TIMEOUT
    headers: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"(?:[\w-]{1,63}(?:\.|$))+|[\da-fA-F.]*:[\da-fA-F:.]+", self.host):
            raise BadInput("The mail server needs a name, such as smtp.example.org.")
        if not 0 < self.port < 65_536:
            raise BadInput("The mail server's port must be a number from 1 to 65535.")
        if not re.fullmatch(_ADDRESS, self.sender, re.A):
            raise BadInput("Mail needs an address to come from, such as dustup@example.org.")
        if self.password and not self.user:
            raise BadInput("The mail server's password needs a user name to go with it.")
        for name, value in ("From", self.sender_name), *self.headers:
            if not (re.fullmatch(r"[\w-]+", name, re.A) and value.isprintable()):
                raise BadInput(f"The mail header {name!r} must be one line of text.")


def read_mail_url(url: str) -> MailServer:
    """No error repeats the URL, which holds a password."""
    try:
        return _read(url.strip())
    except BadInput as error:
        raise BadInput(f"--mail: {error} Write it like {EXAMPLE}") from None


def _read(url: str) -> MailServer:
    if not (found := _URL.fullmatch(url)):
        raise BadInput("This is not a mail server's URL.")
    login, domain, port = _authority(found[2])
    raw = _options(found[3] or "")
    asked = {name: unquote_plus(value).strip() for name, value in raw.items()}
    user, password = map(unquote, login.partition(":")[::2])
    if takes_no_password(domain):
        raise BadInput(NO_MICROSOFT)
    mailbox, _, users_domain = user.partition("@")

    host, mode = domain, "starttls" if found[1][-1] in "sS" else "insecure"
    if user and (provider := PROVIDERS.get(domain.lower())):
        host, mode, port = provider.host, provider.security, port or str(PORTS[provider.security])
        if provider.login == "name":
            user = mailbox
        elif provider.login == "address":
            domain = users_domain or domain
            user = f"{mailbox}@{domain}"
    security = next((each for each in PORTS if each == asked.get("mode", mode).lower()), None)
    if security is None:
        raise BadInput("The mode must be starttls, ssl or insecure.")

    name, sender = _named_address(raw.get("from", ""))
    if not sender and user:
        # A login such as me@example.org at smtp.example.org is the better guess at an address.
        whole = users_domain and domain.lower().endswith("." + users_domain.lower())
        sender = user if whole else f"{mailbox}@{domain}"
    elif not sender and domain.lower() in ("localhost", "localhost.localdomain"):
        sender = f"root@{domain}"
    replies = ", ".join(re.findall(_ADDRESS, unquote(raw.get("reply", ""))))
    return MailServer(
        host,
        int(port) if port else PORTS[security],
        security,
        sender,
        asked.get("name", name),
        user,
        password,
        verify=asked.get("verify", "").lower() not in _NO,
        headers=(("Reply-To", replies),) if replies else (),
    )


def _options(query: str) -> dict[str, str]:
    """Those that have a value, which is still quoted."""
    pairs = [pair.partition("=")[::2] for pair in query.split("&") if pair]
    for name, _ in pairs:
        if name.lower() not in _OPTIONS:
            fix = f"remove it. The options are {listed(_OPTIONS)}"
            if part := _PARTS.get(name.lower()):
                fix = f"put the {part} in the URL itself"
            raise BadInput(f"There is no option {name[:50]!r}: {fix}.")
    return {name.lower(): value for name, value in pairs if value}


def _authority(text: str) -> tuple[str, str, str]:
    """The login, host and port."""
    found = _PLAIN.fullmatch(text)
    if not found or _cuts_a_password(found):
        found = _WITH_SLASHES.fullmatch(text)
    if not found:
        raise BadInput("The server's name and port cannot be read.")
    # Read as part of a password, "/ada@example.org" would send the login to example.org.
    if (found.groupdict().get("path") or "").strip("/"):
        raise BadInput("Remove the path after the server's name, or write a password's / as %2F.")
    return found["login"] or "", found["host"].strip("[]"), found["port"] or ""


def _cuts_a_password(found: re.Match[str]) -> bool:
    """In me:12/34@example.org, "me:12" only looks like a host and a port."""
    login, host, port = found["login"] or "", found["host"], found["port"]
    if not port or ":" in login or "@" not in (found["path"] or ""):
        return False
    if int(port) in (*PORTS.values(), 2525) or re.fullmatch(r"localhost|[\d.]+|\[.*", host):
        return False
    return bool(login) or "." not in host


def _named_address(quoted: str) -> tuple[str, str]:
    """Reads "Name <address>", or either alone. A plus sign is a space only in the name."""
    text = unquote(quoted)
    found = re.search(r"[^\s<>:]+@[^\s<>,]+", text)
    name = text[: found.start()] if found else text
    return name.replace("+", " ").strip(' <:,"'), found[0] if found else ""
