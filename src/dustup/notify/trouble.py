"""Why the mail server is not working. It is stored, so that it outlasts a restart."""

from dustup.store import Store, outbox

_NOTE = "mail trouble"


def cause(store: Store) -> str:
    return store.notes().get(_NOTE, "")


def record(store: Store, why: str) -> None:
    if why != cause(store):
        store.note(_NOTE, why)


def over(store: Store, now: int) -> None:
    """A mail has gone, so the others need not sit out their waits."""
    if cause(store):
        store.note(_NOTE, "")
        outbox.hurry_mail(store, now)


def settings_passed(store: Store, now: int, *, mail_sent: bool) -> None:
    """A server can take the login and still refuse mail, so mail that waits is the better test."""
    outbox.hurry_mail(store, now)
    if mail_sent or not outbox.has_mail(store):
        over(store, now)
