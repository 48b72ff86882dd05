"""Sends a game's picture to a page."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ..source.base.pictures import BadPicture, read_picture

_HEADERS = {
    # Opened on its own, an SVG is a document, so it is given no powers.
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
    ),
    "Cache-Control": "private, max-age=600",
}


async def picture_response(path: Path | None) -> Response:
    with suppress(BadPicture):
        if path:
            data, media_type = await asyncio.to_thread(read_picture, path)
            return Response(data, media_type=media_type, headers=_HEADERS)
    raise HTTPException(404, "There is no such picture.")
