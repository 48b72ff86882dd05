"""The workshop's routes, which only the host's link can use."""

import asyncio
import base64
import binascii
from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...editing.assistance import completions, name_at
from ...editing.comparing import KINDS_OF_PLAY, Comparing
from ...editing.controls import Refused, changed
from ...editing.draft import Draft, blank_draft, draft_of, opened_draft
from ...editing.draft_store import Kept
from ...editing.names import Name
from ...editing.review import review, trial_games
from ...source.base import bundled
from ...source.base.files import decode
from ...source.base.problems import Place
from ..guard import Fields
from ..host.game_list import GameList
from ..host.routes import host_only
from ..pictures import picture_response
from .state import Workshop

# Less than a request may hold, since a draft is sent whole with each one.
FILE_BYTES = 120_000


def _open(request: Request) -> tuple[Workshop, GameList]:
    _, games = host_only(request)
    return request.app.state.workshop, games


async def _as_sent(request: Request) -> tuple[Workshop, Draft, Fields]:
    """The draft as the page has it now, which may be ahead of what is saved."""
    workshop, _ = _open(request)
    fields = await Fields.read(request)
    draft = workshop.drafts.get(fields.get("id", "")).draft
    return (
        workshop,
        replace(draft, text=fields.get("text", ""), house_rules=_ticked(fields)),
        fields,
    )


def _ticked(fields: Fields) -> list[str]:
    return [name for name in fields.items("house_rules", str) if name in bundled.variants()]


def _listed(kept: Kept) -> dict[str, Any]:
    facts = {"id": kept.identity, "name": kept.name, "version": kept.version}
    return facts | {"changed": kept.changed, "is_a_fork": kept.is_a_fork}


def _whole(kept: Kept) -> Response:
    draft = kept.draft
    return JSONResponse(_listed(kept) | {"text": draft.text, "house_rules": draft.house_rules})


async def drafts(request: Request) -> Response:
    """`usual` is the one to open first: the newest, or with a served game the newest of that."""
    workshop, games = _open(request)
    kept = workshop.drafts.newest_first
    fitting = [one.identity for one in kept if games.served_key in ("", one.started_from)]
    return JSONResponse({"drafts": list(map(_listed, kept)), "usual": "".join(fitting[:1])})


async def one(request: Request) -> Response:
    workshop, _ = _open(request)
    return _whole(workshop.drafts.get(request.query_params.get("id", "")))


async def new(request: Request) -> Response:
    """Of a `game` from the list, of a `file` in base 64, or else a tiny game to build on."""
    workshop, games = _open(request)
    fields, free_title = await Fields.read(request), workshop.drafts.free_title
    name, started_from = fields.get("game", ""), games.served_key
    if name:
        game = await asyncio.to_thread(games.game, name)
        title, started_from = free_title(f"My {game.name}"), games.key_of(name)
        draft = await asyncio.to_thread(draft_of, game, title, games.folder_of(name))
    elif file := fields.get("file", ""):
        text = _decoded(file, fields.get("file_name", ""))
        draft = await workshop.workers.run(opened_draft, text, games.folder)
    else:
        draft = await asyncio.to_thread(blank_draft, free_title("My game"))
    _check_size(len(draft.text.encode()))
    return _whole(await workshop.write(workshop.drafts.add, Kept(draft, draft.name, started_from)))


def _decoded(file: str, name: str) -> str:
    try:
        data = base64.b64decode(file, validate=True)
    except (binascii.Error, ValueError):
        raise HTTPException(400, "The file did not arrive whole.") from None
    return decode(data, Path(name).name or "the file").text


def _check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise HTTPException(413, f"The workshop takes rules of up to {FILE_BYTES:,} bytes.")


async def save(request: Request) -> Response:
    workshop, _ = _open(request)
    fields = await Fields.read(request)
    given = fields.get("id", ""), fields.get("version", ""), fields.get("text", ""), _ticked(fields)
    return JSONResponse(_listed(await workshop.write(workshop.drafts.save, *given)))


async def delete(request: Request) -> Response:
    workshop, _ = _open(request)
    await workshop.write(workshop.drafts.delete, (await Fields.read(request)).get("id", ""))
    return JSONResponse({})


async def look(request: Request) -> Response:
    workshop, draft, _ = await _as_sent(request)
    found = await workshop.workers.run(review, draft)
    workshop.pictures |= found.pop("pictures", {})
    return JSONResponse(found)


async def trials(request: Request) -> Response:
    workshop, draft, _ = await _as_sent(request)
    return JSONResponse(await workshop.workers.run(trial_games, draft))


async def change(request: Request) -> Response:
    workshop, draft, fields = await _as_sent(request)
    control = fields.get("control", ""), fields.items("names", str), fields.get("value", "")
    try:
        draft = await workshop.workers.run(changed, draft, *control)
    except Refused as reason:
        raise HTTPException(400, str(reason)) from None
    return JSONResponse({"text": draft.text, "house_rules": draft.house_rules})


def _described(name: Name) -> dict[str, str]:
    return {
        "text": name.text,
        "kind": name.kind,
        "about": name.about,
        "definition": name.definition,
    }


def _assist(place: Place, is_typing: bool) -> dict[str, Any]:
    column, names = completions(place) if is_typing else (place.column, [])
    name = name_at(place)
    return {
        "column": column,
        "names": list(map(_described, names)),
        "here": name and _described(name),
    }


async def assist(request: Request) -> Response:
    workshop, draft, fields = await _as_sent(request)
    place = Place(draft.source(), max(fields.get("line", 1), 1), max(fields.get("column", 1), 1))
    return JSONResponse(await workshop.workers.run(_assist, place, fields.get("typing", False)))


async def compare(request: Request) -> Response:
    """One comparison runs at a time, so a new one ends the one before."""
    workshop, draft, fields = await _as_sent(request)

    def start() -> Comparing:
        game, kind = draft.load(), fields.get("kind", KINDS_OF_PLAY[0])
        if (base := draft.base(game)) is None or kind not in KINDS_OF_PLAY:
            raise HTTPException(400, "There is nothing to compare it with.")
        players = base.count_players(game.count_players(fields.get("players", 0) or None))
        return Comparing([base, game], players, kind, workshop.players)

    started = await asyncio.to_thread(start)
    if workshop.comparing:
        workshop.comparing.is_stopped = True
    workshop.comparing = started
    return JSONResponse(started.as_json())


async def progress(request: Request) -> Response:
    workshop, _ = _open(request)
    fields, comparing = await Fields.read(request), workshop.comparing
    if comparing is None or comparing.identity != fields.get("id", ""):
        raise HTTPException(404, "Another comparison has taken its place, or the server restarted.")
    comparing.is_stopped |= fields.get("stop", False)
    return JSONResponse(comparing.as_json())


async def picture(request: Request) -> Response:
    workshop, _ = _open(request)
    path = workshop.pictures.get(f"picture/{request.path_params['name']}")
    return await picture_response(Path(path) if path else None)


_ACTIONS = (new, save, delete, look, trials, change, assist, compare, progress)
ROUTES = [
    Route("/drafts", drafts),
    Route("/draft", one),
    Route("/picture/{name}", picture),
    *(Route(f"/draft/{action.__name__}", action, methods=["POST"]) for action in _ACTIONS),
]
