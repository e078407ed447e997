"""One try at one mail, and the cause of a failure in plain words."""

import re
import smtplib
import socket
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email import policy, utils
from email.headerregistry import Address
from email.message import EmailMessage

from dustup.notify.delivery import Undelivered, tls_context
from dustup.notify.mail_providers import NO_MICROSOFT
from dustup.notify.mail_server import MailServer
from dustup.notify.reach import is_this_machine

# Folding a long List-Unsubscribe would encode it, and mail programs would not find the link.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
_STATUS = re.compile(r"(?<![\d.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")  # RFC 3463
_ABOUT_US = re.compile(r"\b5\.7\.\d|\brelay|authenticat|\bsender\b|outgoing|sending", re.I)
_BUSY = "The mail server cannot take the mail just now."
_OPERATOR = "The operator must correct the mail settings."


def check(server: MailServer, to: str = "") -> str:
    """Why these settings cannot send, or "" if they can. With `to`, a test mail goes there."""
    try:
        if to:
            send(server, to, "dustup: a test", "This is a test. The mail settings work.")
        else:
            with _connected(server) as smtp:
                code, reply = smtp.mail(server.sender)
                if code != 250:
                    raise smtplib.SMTPSenderRefused(code, reply, server.sender)
    except Undelivered as error:
        return str(error)
    return ""


def send(server: MailServer, to: str, subject: str, body: str, stop_link: str = "") -> None:
    """Raises `Undelivered`."""
    message = EmailMessage(_POLICY)
    name, _, domain = server.sender.partition("@")
    message["From"] = Address(_line(server.sender_name) or "dustup", name, domain)
    message.set_raw("To", to)
    message["Subject"] = _line(subject)[:150]
    message["Date"] = utils.formatdate(localtime=True)
    message["Message-ID"] = utils.make_msgid(domain=domain)
    message["Auto-Submitted"] = "auto-generated"
    if stop_link and stop_link.isascii():
        message.set_raw("List-Unsubscribe", f"<{stop_link}>")
        if stop_link.lower().startswith("https://"):  # RFC 8058 allows one click on no other
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(body)
    for header, value in server.headers:
        if header not in message:
            message[header] = value
    with _connected(server, to) as smtp:
        smtp.sendmail(server.sender, [to], message.as_bytes())


def _line(text: str) -> str:
    """The email package would decode "=?...?=" in a header, even into a line break."""
    return " ".join(text.split()).replace("=?", "= ?")


@contextmanager
def _connected(server: MailServer, to: str = "") -> Iterator[smtplib.SMTP]:
    context = tls_context()
    if not server.verify:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with closing(
            smtplib.SMTP_SSL(server.host, server.port, timeout=server.timeout, context=context)
            if server.security == "ssl"
            else smtplib.SMTP(server.host, server.port, timeout=server.timeout)
        ) as smtp:
            smtp.ehlo_or_helo_if_needed()
            if _needs_starttls(smtp, server):
                if not smtp.has_extn("starttls"):
                    cause = f"The mail server offers no encryption (STARTTLS) on port {server.port}"
                    kept = ", so the password was not sent" * bool(server.password)
                    raise Undelivered(f"{cause}{kept}. {_OPERATOR}")
                smtp.starttls(context=context)
                smtp.ehlo_or_helo_if_needed()
            if server.password:
                _log_in(smtp, server)
            yield smtp
            with suppress(OSError):  # the mail has gone, and must not be sent again
                smtp.quit()
    except smtplib.SMTPRecipientsRefused as error:
        raise _refused(*error.recipients[to], error, to) from error
    except smtplib.SMTPResponseException as error:
        raise _refused(error.smtp_code, error.smtp_error, error, to) from error
    except OSError as error:
        raise Undelivered(_unreached(server, error)) from error


def _needs_starttls(smtp: smtplib.SMTP, server: MailServer) -> bool:
    """Whatever the settings say, a password never leaves this machine in clear."""
    if server.security == "insecure" and server.password:
        return not (smtp.sock and is_this_machine(smtp.sock.getpeername()[0]))
    return server.security == "starttls"


def _log_in(smtp: smtplib.SMTP, server: MailServer) -> None:
    if not smtp.has_extn("auth"):
        how = " without encryption" if server.security == "insecure" else ""
        raise Undelivered(f"The mail server takes no password{how}. {_OPERATOR}")
    if (server.user + server.password).isascii():
        smtp.login(server.user, server.password)
        return
    # smtplib's own login takes only ASCII.
    secret = b64encode(f"\0{server.user}\0{server.password}".encode()).decode()
    code, reply = smtp.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _refused(code: int, reply: bytes | str, error: Exception, to: str) -> Undelivered:
    text = reply if isinstance(reply, str) else reply.decode(errors="replace")
    if to:  # GMs read the cause, and a player's address is not theirs to see
        text = re.sub(re.escape(to), "the address", text, flags=re.I)
    said = f"It said: {code} {' '.join(text.split())[:200]}"
    status = found[0] if (found := _STATUS.search(text)) else ""
    if isinstance(error, smtplib.SMTPRecipientsRefused) and code != 530:
        return _recipient_refused(code, status, text, said)
    if not 500 <= code < 600:
        cause = _BUSY
    elif code == 530:
        cause = f"The mail server wants encryption or a password first. {_OPERATOR}"
    elif status == "5.7.139":
        cause = NO_MICROSOFT
    elif isinstance(error, smtplib.SMTPAuthenticationError):
        cause = f"The mail server refused the user name or password. {_OPERATOR}"
    elif isinstance(error, smtplib.SMTPSenderRefused):
        cause = "The mail server refused to take mail from the sender's address."
    else:
        cause = "The mail server refused the mail."
    return Undelivered(f"{cause} {said}")


def _recipient_refused(code: int, status: str, text: str, said: str) -> Undelivered:
    """Many servers save their objections to the sender until now, so this proves little."""
    for_good = 500 <= code < 600
    if for_good and status in ("5.1.1", "5.1.2") and "sender" not in text.lower():
        cause = "The mail server refused this address."
        return Undelivered(f"{cause} {said}", "turn off", fault="address")
    if for_good and _ABOUT_US.search(text):
        return Undelivered(f"The mail server will not pass on mail for dustup. {said}")
    if status in ("4.2.2", "5.2.2"):
        return Undelivered(f"The mailbox is full. {said}", fault="address")
    cause = "The mail server refused the mail." if for_good else _BUSY
    return Undelivered(f"{cause} {said}", fault="unclear")


def _unreached(server: MailServer, error: OSError) -> str:
    place = f"{server.host}, port {server.port}"
    if isinstance(error, socket.gaierror):
        return f"No mail server called {server.host} was found. Is the internet connection down?"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"The mail server's certificate cannot be trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        hint = " That port may need STARTTLS instead." * (server.security == "ssl")
        return f"No encrypted connection could be made to {place}.{hint}"
    if isinstance(error, ConnectionRefusedError):
        return f"No mail server is listening at {place}."
    if TimeoutError in (type(error), type(error.__context__)):
        hint = " That port needs SSL." * (server.port == 465 and server.security != "ssl")
        return f"The mail server at {place}, did not answer in time.{hint}"
    return f"The connection to the mail server at {place}, failed: {error}"
