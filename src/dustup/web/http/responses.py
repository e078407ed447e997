"""Answers that are not pages."""

from urllib.parse import quote

from starlette.responses import Response


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def download(body: bytes, name: str, media_type: str) -> Response:
    """A file to save. `name` can be anyone's text."""
    safe = "".join(letter if letter.isalnum() or letter in " .-_" else "_" for letter in name)
    disposition = f"attachment; filename*=UTF-8''{quote(safe[-120:])}"
    return Response(body, media_type=media_type, headers={"Content-Disposition": disposition})
