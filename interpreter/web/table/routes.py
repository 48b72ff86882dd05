"""What a seat's or a spectator's link can do. Every answer is built from that seat's view."""

import asyncio
from dataclasses import asdict

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from ...bots.seats import EXPERT, HUMAN
from ...explain.why import Questions
from ...rulebook.book import Rulebook
from ...session.table import Table
from ...session.workers import hint_for
from ..guard import Fields
from ..pictures import picture_response
from .drawings import Drawings, picture_files
from .feed import follow
from .scenes import scenes_json
from .selection import Selection
from .targets import Targets, targets_at


async def _place(request: Request) -> tuple[Table, int | None]:
    found: tuple[Table, int | None] = await request.app.state.lobby.find(
        request.path_params["token"]
    )
    return found


async def _seat(request: Request) -> tuple[Table, int, Fields]:
    (table, seat), fields = await _place(request), await Fields.read(request)
    if seat is None:
        raise HTTPException(403, "This link is only for watching.")
    return table, seat, fields


def _targets(table: Table, seat: int, fields: Fields) -> Targets:
    table.check_turn(seat, fields.get("version", ""))
    targets = targets_at(table, seat)
    assert targets is not None
    return targets


async def select(request: Request) -> Response:
    table, seat, fields = await _seat(request)
    async with table.lock:
        selection = Selection(_targets(table, seat, fields), fields.items("selected", str))
        table.give_more_time(seat)
        return JSONResponse(selection.as_json())


async def play(request: Request) -> Response:
    """By the number that `select` gave it. What follows comes over the WebSocket."""
    table, seat, fields = await _seat(request)
    async with table.lock:
        targets, number = _targets(table, seat, fields), fields.get("move", -1)
        if number not in range(len(targets.options)):
            raise HTTPException(400, "That is not one of the choices.")
        await table.answer(targets.state, targets.options[number].real)
    return JSONResponse({})


async def undo(request: Request) -> Response:
    (table, seat), fields = await _place(request), await Fields.read(request)
    async with table.lock:
        await table.undo(seat, fields.get("version", ""))
    return JSONResponse({})


async def hint(request: Request) -> Response:
    (table, seat), fields = await _place(request), await Fields.read(request)
    table.check_turn(seat, fields.get("version", ""))
    assert seat is not None
    if seat in table.hinting:
        raise HTTPException(429, "A hint is on its way.")
    table.hinting.add(seat)
    table.give_more_time(seat)
    try:
        asked = table.match, hint_for, seat, table.model_of(EXPERT)
        move, why, choices = await table.workers.run_on(*asked)
    finally:
        table.hinting.discard(seat)
    selected = _targets(table, seat, fields).names_for(move)
    return JSONResponse({"hint": move, "why": why, "choices": choices, "selected": selected})


async def why(request: Request) -> Response:
    """For a piece that cannot be chosen, named as for `select`."""
    table, seat, fields = await _seat(request)
    async with table.lock:
        targets = _targets(table, seat, fields)
        if (piece := targets.piece_called(fields.get("piece", ""))) is None:
            raise HTTPException(400, "There is no such piece.")
        table.give_more_time(seat)
        questions = await asyncio.to_thread(Questions, table.match.game, targets.state)
        answers = await asyncio.to_thread(questions.about_piece, piece)
    return JSONResponse({"answers": [answer._asdict() for answer in answers]})


async def recall(request: Request) -> Response:
    """The scenes of the last trick, battle or end of a hand."""
    table, seat = await _place(request)
    async with table.lock:
        match, pause = table.match, table.pause_for(seat)
        moment = match.story.last_moment(pause.offer.scenes if pause else None)
        drawings = Drawings(match.game, table.pictures)
        scenes = scenes_json(match.state, moment, table.viewer(seat), drawings)
    return JSONResponse({"scenes": scenes, "designs": drawings.new_designs()})


async def again(request: Request) -> Response:
    table, seat, fields = await _seat(request)
    await request.app.state.lobby.play_again(fields.get("game", ""), table, seat)
    return JSONResponse({})


async def bot(request: Request) -> Response:
    """Hands the seat to a bot, or takes it back."""
    table, seat, fields = await _seat(request)
    await table.seat(seat, EXPERT if fields.get("plays", True) else HUMAN)
    return JSONResponse({})


async def picture(request: Request) -> Response:
    files, number = picture_files((await _place(request))[0].pictures), request.path_params["n"]
    return await picture_response(files[number] if number < len(files) else None)


async def rules(request: Request) -> Response:
    match = (await _place(request))[0].match
    book = await asyncio.to_thread(Rulebook, match.game, match.state.layout.players)
    sections = list(map(asdict, await asyncio.to_thread(book.sections)))
    return JSONResponse({"credit": match.game.merged.document.text("credit"), "sections": sections})


_ACTIONS = (select, play, undo, hint, why, again, bot)
ROUTES = [
    *(Route(f"/{page.__name__}", page) for page in (rules, recall)),
    Route("/picture/{n:int}", picture),
    WebSocketRoute("/news", follow),
    *(Route(f"/{action.__name__}", action, methods=["POST"]) for action in _ACTIONS),
]
