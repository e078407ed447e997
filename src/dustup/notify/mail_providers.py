"""The mail servers of well-known providers, so that a URL can name just the mail domain."""

import re
from typing import Literal, NamedTuple


class Provider(NamedTuple):
    host: str
    security: Literal["starttls", "ssl"]
    login: Literal["address", "name", "as typed"] = "address"


def _under(name: str, endings: str) -> str:
    return " ".join(f"{name}.{ending}" for ending in endings.split())


_FASTMAIL = """
    123mail.org 150mail.com 150ml.com 16mail.com 2-mail.com 4email.net 50mail.com airpost.net
    allmail.net bestmail.us cluemail.com elitemail.org emailcorner.net emailengine.net
    emailengine.org emailgroups.net emailplus.org emailuser.net eml.cc f-m.fm fast-email.com
    fast-mail.org fastem.com fastemail.us fastemailer.com fastest.cc fastimap.com
    fastmailbox.net fastmessaging.com fea.st fmail.co.uk fmailbox.com fmgirl.com fmguy.com
    ftml.net h-mail.us hailmail.net imap-mail.com imap.cc imapmail.org inoutbox.com
    internet-e-mail.com internet-mail.org internetemails.net internetmailing.net jetemail.net
    justemail.net letterboxes.org mail-central.com mail-page.com mailandftp.com mailas.com
    mailbolt.com mailc.net mailcan.com mailforce.net mailftp.com mailhaven.com
    mailingaddress.org mailite.com mailmight.com mailnew.com mailsent.net mailservice.ms
    mailup.net mailworks.org ml1.net mm.st myfastmail.com mymacmail.com nospammail.net
    ownmail.net petml.com postinbox.com postpro.net proinbox.com promessage.com realemail.net
    reallyfast.biz reallyfast.info rushpost.com sent.as sent.at sent.com speedpost.net
    speedymail.org ssl-mail.com swift-mail.com the-fastest.net the-quickest.com
    theinternetemail.com veryfast.biz veryspeedy.net warpmail.net xsmail.com yepmail.net
""" + _under("fastmail", "cn co.uk com com.au de es fm fr im in jp mx net nl org se to tw uk us")

_DOMAINS = {
    Provider("smtp.gmail.com", "starttls"): "gmail.com",
    Provider("smtp.office365.com", "starttls", "as typed"): "office365.com smtp.office365.com",
    Provider("smtp.mail.yahoo.com", "ssl"): "yahoo.ca yahoo.com",
    Provider("mail.gmx.com", "starttls"): _under("gmx", "at ch com de fr net"),
    Provider("smtp.fastmail.com", "ssl"): _FASTMAIL,
    Provider("smtp.zoho.com", "starttls"): "zoho.com zohomail.com",
    Provider("smtp.yandex.ru", "ssl", "name"): _under("yandex", "by com fr kz ru tr ua uz"),
    Provider("smtp.sendgrid.net", "ssl", "name"): "sendgrid.com sendgrid.net",
    Provider("smtp.163.com", "ssl"): "163.com",
    Provider("smtp.qq.com", "starttls"): "foxmail.com qq.com",
    Provider("smtp.comcast.net", "ssl"): "comcast.net",
}

PROVIDERS = {domain: each for each, domains in _DOMAINS.items() for domain in domains.split()}

NO_MICROSOFT = (
    "Microsoft no longer lets a program sign in with a password, not even an app password. "
    "Send from another provider's address, such as Gmail's or Fastmail's."
)


def takes_no_password(name: str) -> bool:
    """Whether this is a domain or a server of Outlook.com, Hotmail or Live."""
    known = r"(smtp(-mail)?\.)?(outlook|hotmail|live|msn)\.(com|(com?\.)?[a-z]{2})"
    return bool(re.fullmatch(known, name, re.I))
