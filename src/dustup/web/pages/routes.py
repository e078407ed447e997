"""The pages that every game has, and those of the operator and the public."""

from dustup.core.roles import Role
from dustup.web.http import forms
from dustup.web.http.limits import MAX_BACKUP, MAX_GM_BODY, MAX_GMS_UPLOAD, MAX_UPLOAD
from dustup.web.http.routes import Area, PageRoute, get, post
from dustup.web.pages import (
    archive,
    checklist,
    corrections,
    demo,
    fresh_start,
    gallery,
    joining,
    log,
    look,
    news,
    notices,
    pictures,
    seats,
    spreadsheets,
    tables,
)
from dustup.web.pages.operator import backup, games, keeping, restore, settings, starting

PLAYER, GM = Role.PLAYER, Role.GM


def seat_basics(*roles: Role) -> list[PageRoute]:
    """What any seat needs. A game adds these to its routes for its staff other than GMs."""
    return [
        post("do", forms.do, *roles, own_turn=True),
        post("cancel", forms.cancel, *roles, own_turn=True),
        post("sign-out", joining.sign_out, *roles),
        get("picture/{id}", pictures.picture, *roles, own_turn=True),
    ]


ROUTES: dict[Area, list[PageRoute]] = {
    "seat": [
        post("do", forms.do, PLAYER, own_turn=True),
        post("do", forms.do, GM, max_body=MAX_GM_BODY, own_turn=True),
        post("cancel", forms.cancel, PLAYER, GM, own_turn=True),
        get("news", news.check, PLAYER, GM),
        post("seen", news.shown, PLAYER, GM, own_turn=True),
        post("sign-out", joining.sign_out, PLAYER, GM),
        get("picture/{id}", pictures.picture, PLAYER, GM, own_turn=True),
        get("archive", archive.archive, PLAYER, GM, nav=(95, "Archive")),
        get("archive/file", archive.archive_file, PLAYER, GM, own_turn=True),
        get("log", log.log, GM, live=True, nav=(40, "Log")),
        get("undo", log.undo, GM),
        get("practice", fresh_start.end_practice, GM),
        get("seats", seats.seats, GM, nav=(58, "Players’ links")),
        get("seats/links", seats.links, GM),
        get("seats/{id}", seats.one_seat, GM),
        post("seats", seats.add_staff, GM),
        post("seats/{id}/replace", seats.replace, GM),
        post("seats/{id}/remove", seats.remove, GM),
        post("seats/{id}/share", seats.share, GM),
        get("pictures", gallery.gallery, GM, nav=(68, "Pictures")),
        post("pictures", gallery.upload, GM, max_body=MAX_GMS_UPLOAD),
        post("pictures/remove", gallery.remove, GM),
        get("look", look.look_page, GM, nav=(69, "Title, banner and colour")),
        post("look", look.save, GM, max_body=MAX_GMS_UPLOAD),
        get("checklist", checklist.checklist, GM, nav=(51, "Checklist")),
        get("table", tables.table_page, GM, nav=(52, "Edit as a spreadsheet")),
        post("table", tables.save, GM, max_body=MAX_UPLOAD),
        get("sheets", corrections.spreadsheet_page, GM, nav=(92, "Upload or download")),
        get("sheets/export", spreadsheets.export, GM, own_turn=True),
        post("sheets", corrections.preview_changes, GM, max_body=MAX_GMS_UPLOAD),
        post("sheets/apply", corrections.apply, GM, max_body=MAX_UPLOAD),
    ],
    "operator": [
        get("backup", backup.backup_page, nav=(30, "Backup")),
        post("backup", backup.backup_file),
        get("", games.games, nav=(0, "Your games")),
        post("again", games.run_again),
        post("rename", keeping.rename),
        post("delete", keeping.delete),
        post("new/blank", starting.start_blank),
        post("new/ready", starting.start_ready),
        get("demo", starting.demos),
        post("demo", starting.start_demos),
        get("restore", restore.restore_page, nav=(40, "Restore")),
        post("restore", restore.look_inside, max_body=MAX_BACKUP),
        post("restore/games", restore.restore),
        get("settings", settings.settings_page, nav=(20, "Settings")),
        post("settings/phones", settings.set_phones),
        post("settings/public", settings.set_public),
        post("settings/port", settings.set_port),
        post("settings/mail", settings.set_mail),
        get("settings/copies", settings.choose_folder),
        post("settings/copies", settings.set_copies),
        post("link", joining.replace_operators_link),
        post("stop", settings.stop),
        get("new", starting.new_page, nav=(10, "New game")),
        get("new/template", spreadsheets.blank_workbook),
        post("new", starting.preview_new, max_body=MAX_GMS_UPLOAD),
        post("new/start", starting.start, max_body=MAX_UPLOAD),
    ],
    "public": [
        get("demo", demo.demo),
        get("colour/{id}", look.colour_sheet),
        get("", joining.front),
        get("join", joining.ask_for_code),
        post("join", joining.join_by_code),
        get("join/{token}", joining.follow_link),
        post("join/{token}", joining.join_by_link),
        get("t/{tag}", joining.scanned),
        get("c/{card}", joining.scanned),
        get("r/{sign}", joining.scanned),
        get("stop/{game}/{id}/{key}", notices.stop_mail),
        post("stop/{game}/{id}/{key}", notices.stop_mail),
        get("reach/{question}", settings.answer_trial),
        get("s/{id}", joining.add_slash),
        get("operator", joining.add_slash),
    ],
}

# A game that sends notices adds these to its own routes.
NOTICES = [
    get("notices", notices.notices, GM, PLAYER, nav=(86, "Notices")),
    post("notices/mail", notices.set_mail, GM, PLAYER),
    post("notices/discord", notices.set_discord, GM),
]
