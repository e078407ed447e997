"""What the box under a thread asks of the server besides `do`: pictures and a preview."""

from markupsafe import Markup
from msgspec.json import encode
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from dustup.core.commands import MAX_PROSE
from dustup.core.names import plain_letters
from dustup.core.pictures import file_name, pictures_in
from dustup.errors import BadInput
from dustup.games.paranoia.rules.model.commands import MAX_ASIDES
from dustup.prose.html import prose
from dustup.store.transaction import Transaction
from dustup.web.http import forms
from dustup.web.http.responses import json_response
from dustup.web.http.routes import Page
from dustup.web.http.templating import fill
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.pictures import keep_posted
from dustup.web.pictures import Previewed

_PICTURE = "_picture"  # for the box "text". For any other, a dot and the box's name follow.


async def _mark(visit: SeatVisit, picker: str = _PICTURE) -> str:
    """Store the picker's picture, if it has one, and give the words that show it in a post."""
    upload = visit.form.get(picker)
    if not (isinstance(upload, UploadFile) and upload.filename):
        return ""
    stem = file_name(upload.filename).rpartition(".")[0]
    described = " ".join(plain_letters(stem, other=" ").split())[:80]
    return f"![{described or 'Picture'}]({await keep_posted(visit, upload)})"


async def attach(visit: SeatVisit) -> Response:
    """The script sends a picture as soon as it is chosen, so that a draft keeps it."""
    return json_response(encode({"mark": await _mark(visit)}))


async def _with_picture(visit: SeatVisit) -> Page | None:
    """With no script, each picture goes at the end of its own box. Gives any refusal."""
    for picker in [name for name in visit.form if name.startswith(_PICTURE)]:
        try:
            mark = await _mark(visit, picker)
        except BadInput as error:
            return forms.refused(visit, {"message": str(error)}, 400)
        if mark:
            box = picker.partition(".")[2] or "text"
            pairs = visit.form.multi_items()
            text = f"{visit.text(box)}\n\n{mark}"
            marked = [(name, text if name == box else value) for name, value in pairs]
            visit.form = FormData(marked if box in visit.form else [*pairs, (box, text)])
    return None


async def send(visit: SeatVisit) -> Response | Page:
    return await _with_picture(visit) or await forms.do(visit)


async def preview(visit: SeatVisit) -> Response | Page:
    if refusal := await _with_picture(visit):
        return refusal
    form, key = visit.form, visit.pictures.key
    parts = [(None, visit.text("text") or visit.text("narration"))] + [
        ([str(name) for name in form.getlist(f"asides.{n}.to")], text)
        for n in range(MAX_ASIDES)
        if (text := visit.text(f"asides.{n}.text"))
    ]
    if any(len(text.replace("\r\n", "\n")) > MAX_PROSE for _, text in parts):
        raise HTTPException(400, f"A post has at most {MAX_PROSE:,} characters. Split it in two.")

    def drawn(tx: Transaction) -> list[tuple[list[str] | None, Markup]]:
        pictures = Previewed(tx)  # no address serves a picture until it is posted

        def html(text: str) -> Markup:
            ids = pictures_in(key, text, visit.seat.character)
            return prose(text, lambda name: pictures.source(ids.get(name, "")))

        return [(to, html(text)) for to, text in parts]

    voices = [str(each).strip() for each in form.getlist("voice")]
    author = visit.seat.name if visit.seat.character else next(filter(None, voices[::-1]), "GM")
    context = {"author": author, "parts": await visit.host.read(visit.seat.game, drawn)}
    if "fragment" in visit.query:
        return HTMLResponse(fill(visit, Page("paranoia/previewed.html", context), live=False))
    return Page("paranoia/preview.html", context)
