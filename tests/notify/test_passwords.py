"""Where the mail server's password may go."""

import pytest
from aiosmtpd.smtp import AuthResult

from dustup.errors import BadInput
from dustup.notify import mail
from dustup.notify.mail_server import read_mail_url
from tests.notify.receivers import Mailbox


@pytest.fixture
def lax(mailboxes):
    """Starts mail servers that would take a password in clear."""

    def start(tls):
        box = mailboxes(tls=tls)
        box.smtp.stop()
        box.options |= {"auth_require_tls": False, "require_starttls": False}
        box.options.pop("auth_required", None)
        box.up()
        return box

    return start


@pytest.mark.parametrize(
    ("here", "tls", "logins"), [(False, True, [True]), (False, False, []), (True, False, [False])]
)
def test_a_password_leaves_this_machine_only_encrypted(lax, monkeypatch, here, tls, logins):
    if not here:
        monkeypatch.setattr(mail, "is_this_machine", lambda _host: False)
    box = lax(tls)
    cause = mail.check(read_mail_url(box.url(scheme="mailto")))
    assert box.logins == logins
    assert cause == "" if logins else "so the password was not sent" in cause


@pytest.mark.parametrize("host", ["hotmail.com", "Outlook.com", "live.co.uk", "smtp.outlook.com"])
def test_microsofts_free_mail_is_refused_with_the_reason(host):
    with pytest.raises(BadInput, match="Microsoft no longer"):
        read_mail_url(f"mailtos://me:word@{host}")


def test_microsofts_refusal_of_passwords_is_explained(mailboxes, monkeypatch):
    reply = "535 5.7.139 Authentication unsuccessful, basic authentication is disabled."
    refusal = AuthResult(success=False, handled=False, message=reply)
    monkeypatch.setattr(Mailbox, "log_in", lambda *_: refusal)
    assert "not even an app password" in mail.check(read_mail_url(mailboxes().url()))
