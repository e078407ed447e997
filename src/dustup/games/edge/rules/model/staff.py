"""Edge's seats that have no character."""

from dustup.core.roles import GM_STAFF, Role, Staff

KLINIK = Role("klinik")
KLINIK_READER = "klinik"  # in `Entry.to`, it lets the Klinik's seats read that entry

STAFF = (
    GM_STAFF,
    Staff(KLINIK, "Klinik", "Klinik desk"),
    Staff(Role.WALL, "Wall display", "Wall display"),
)
