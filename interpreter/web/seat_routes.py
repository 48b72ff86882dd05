"""What a seat's or a spectator's link can do. Every answer is built from that seat's view."""

from dataclasses import asdict
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..export.rulebook import rulebook
from ..language.values import spoken
from ..runtime.moves import Move
from ..runtime.numbers import plain
from ..runtime.parts import MoveBuilder, Part
from ..saves.record import record_of
from .guard import Fields
from .table import Table
from .workers import hint_for

_POLL_SECONDS = 25
_LOG_LINES = 300


async def _place(request: Request) -> tuple[Table, int | None]:
    found: tuple[Table, int | None] = await request.app.state.lobby.find(
        request.path_params["token"]
    )
    return found


def _option(builder: MoveBuilder, part: Part, moves: list[Move]) -> dict[str, Any]:
    option: dict[str, Any] = {
        "action": spoken(part.action),
        "pick": spoken(part.pick),
        "kind": part.kind,
        "label": builder.label(part),
        # The whole move, if this answer settles it.
        "move": builder.wording_of(moves[0]) if len(moves) == 1 else None,
    }
    if part.kind == "piece":
        piece = builder.seen(builder.pieces[part])
        option |= {"zone": part.zone, "piece": piece["name"], "status": piece.get("status", "")}
        option |= {"face": piece["face"]} if "face" in piece else {}
    elif part.kind == "number":
        option["number"] = plain(part.value)
    elif part.kind == "place":
        option |= {"zone": part.value[0], "place": part.value[1]}
    return option


def _question(builder: MoveBuilder, path: list[int]) -> dict[str, Any]:
    """`path` is the numbers of the options chosen so far."""
    options = [_option(builder, part, moves) for part, moves in builder.choices().items()]
    taken = [_option(builder, part, []) for part in builder.taken if part.kind != "done"]
    return {"path": path, "taken": taken, "options": options}


def _position(table: Table, seat: int | None) -> Response:
    match, pause = table.match, table.pause_for(seat)
    state = pause.before if pause else match.state
    view = state.view(seat)
    if pause:
        view["actor"] = None
    to_move = seat is not None and seat == view["actor"]
    position = {
        "version": table.version_for(seat),
        "view": view | {"log": view["log"][-_LOG_LINES:]},
        "log_length": len(view["log"]),
        "kinds": match.seats,
        "question": _question(MoveBuilder(state), []) if to_move else None,
        "can_undo": seat is not None and not (pause or state.over or match.why_no_undo(seat)),
        "trouble": table.trouble,
    }
    return JSONResponse(position)


async def state(request: Request) -> Response:
    """With `after`, waits until the table has a version other than that one."""
    table, seat = await _place(request)
    await table.news_after(seat, request.query_params.get("after", ""), _POLL_SECONDS)
    async with table.lock:
        return _position(table, seat)


def _check_turn(table: Table, seat: int | None, fields: Fields) -> None:
    table.check_version(fields.get("version", ""))
    if seat is None or seat != table.match.state.actor:
        raise HTTPException(403, "It is not your turn.")


async def choose(request: Request) -> Response:
    """Plays the move if the path settles it, and otherwise asks for its next part."""
    (table, seat), fields = await _place(request), await Fields.read(request)
    path = fields.items("path", int)
    async with table.lock:
        _check_turn(table, seat, fields)
        builder = MoveBuilder(table.match.state)
        for number in path:
            parts = list(builder.choices())
            if builder.move is not None or number not in range(len(parts)):
                raise HTTPException(400, "That is not one of the choices.")
            builder.take(parts[number])
        if builder.move is None:
            return JSONResponse({"question": _question(builder, path)})
        await table.play(builder.move)
        return _position(table, seat)


async def undo(request: Request) -> Response:
    (table, seat), fields = await _place(request), await Fields.read(request)
    async with table.lock:
        table.check_version(fields.get("version", ""))
        if seat is None or table.match.state.over:
            raise HTTPException(403, "There is nothing that you can take back.")
        await table.undo(seat)
        return _position(table, seat)


async def hint(request: Request) -> Response:
    (table, seat), fields = await _place(request), await Fields.read(request)
    _check_turn(table, seat, fields)
    if table.hinting:
        raise HTTPException(429, "A hint is on its way.")
    table.hinting = True
    try:
        move, why, choices = await table.workers.run(hint_for, record_of(table.match))
    finally:
        table.hinting = False
    _check_turn(table, seat, fields)
    return JSONResponse({"hint": move, "why": why, "choices": choices})


async def rules(request: Request) -> Response:
    game = (await _place(request))[0].match.game
    words = {key: game.merged.document.text(key) for key in ("about", "credit")}
    return JSONResponse({**words, "sections": list(map(asdict, rulebook(game)))})


ROUTES = [
    Route("/state", state),
    Route("/rules", rules),
    *(Route(f"/{action.__name__}", action, methods=["POST"]) for action in (choose, undo, hint)),
]
