"""What only the host's link can do: set tables, and hand out their links."""

import asyncio
import io
import re
import secrets
from typing import Any

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...export.scenario import CannotExport, rules_beside, write_scenario
from ...game import Game, load
from ...rulebook.outcome import outcome
from ...session.lobby import Lobby, new_match
from ...session.match import Match
from ...session.table import Table
from ...shell import command_line
from ...words.text import capital
from ..guard import Fields
from .game_list import GameList, describe

_KIND = re.compile(r"human|random|easy|learned|expert|search(:[1-9][0-9]{0,3})?")
_NAME_LETTERS = 40


def host_only(request: Request) -> tuple[Lobby, GameList]:
    lobby: Lobby = request.app.state.lobby
    if not secrets.compare_digest(
        request.path_params["key"].encode(errors="replace"), lobby.host_key.encode()
    ):
        raise HTTPException(
            404, "Only the host can do this, with the link that the server printed."
        )
    return lobby, request.app.state.games


def _chosen_game(request: Request, fields: Fields) -> Game:
    games: GameList = request.app.state.games
    options: dict[str, Any] = fields.get("options", {})
    if identity := fields.get("draft_id", ""):
        return load(request.app.state.workshop.drafts.get(identity).draft.source(), options=options)
    return games.game(fields.get("game", ""), fields.items("variants", str), options)


async def games(request: Request) -> Response:
    _, games = host_only(request)
    return JSONResponse({"games": await asyncio.to_thread(games.listing)})


async def game(request: Request) -> Response:
    host_only(request)
    fields = await Fields.read(request)
    players = fields.get("players", 0)
    return JSONResponse(
        await asyncio.to_thread(lambda: describe(_chosen_game(request, fields), players))
    )


def _listed(request: Request, lobby: Lobby, identity: str) -> dict[str, Any]:
    listing, table = lobby.listings[identity], lobby.tables.get(identity)
    places = zip(
        [*listing.names[: len(listing.seats)], "Spectators"],
        [*(table.match.seats if table else listing.seats), ""],
        listing.tokens,
        strict=False,
    )
    return {
        "id": identity,
        "title": listing.title,
        "places": [
            {"name": name, "kind": kind, "token": token, "link": token and _link(request, token)}
            for name, kind, token in places
        ],
        "names": listing.names,
        "dealt": listing.dealt,
        "damage": lobby.damage.get(identity, ""),
        "progress": _progress(lobby, table) if table else None,
    }


def _progress(lobby: Lobby, table: Table) -> dict[str, Any]:
    """No more than a spectator knows, as the host may be playing."""
    game, state = table.match.game, table.match.state
    is_over = state.over and not table.is_paused
    return {
        "settings": game.changed_options,
        "awaited": table.awaited(None),
        "result": outcome(game, state).headline if is_over else "",
        "tally": lobby.tally(table),
        "trouble": table.trouble,
    }


def _link(request: Request, token: str) -> str:
    """At the address by which the host came, unless only this computer could use that."""
    is_local = request.url.hostname in ("localhost", "127.0.0.1", "::1")
    address = request.app.state.address if is_local else f"http://{request.url.netloc}"
    return f"{address}/seat/{token}/"


async def tables(request: Request) -> Response:
    """With `open`, it starts to open those that nobody has visited since a restart."""
    lobby, _ = host_only(request)
    if "open" in request.query_params:
        lobby.open_all()
    listed = [_listed(request, lobby, identity) for identity in reversed(lobby.listings)]
    return JSONResponse({"tables": listed, "local_only": request.app.state.local_only})


def _check_kinds(game: Game, seats: list[str]) -> None:
    if not all(_KIND.fullmatch(kind) or kind in game.strategies for kind in seats):
        kinds = ", ".join(["human", "random", "easy", "learned", "expert", *game.strategies])
        raise HTTPException(400, f"A seat is {kinds}, search, or search:N up to 9999.")


async def create(request: Request) -> Response:
    lobby, _ = host_only(request)
    fields = await Fields.read(request)
    seats, names = fields.items("seats", str), fields.items("names", str)
    if len(names) > len(seats) or any(len(name) > _NAME_LETTERS for name in names):
        raise HTTPException(400, f"Give each seat one name, of up to {_NAME_LETTERS} letters.")

    def deal() -> Match:
        game = _chosen_game(request, fields)
        _check_kinds(game, seats)
        return new_match(game, seats, names)

    match = await asyncio.to_thread(deal)
    await lobby.add(match)
    return JSONResponse(_listed(request, lobby, match.identity))


async def again(request: Request) -> Response:
    lobby, _ = host_only(request)
    identity = (await Fields.read(request)).get("id", "")
    await lobby.play_again(identity, await lobby.table(identity))
    return JSONResponse({})


async def seat(request: Request) -> Response:
    """Has a bot take over a person's seat, or gives it back."""
    lobby, _ = host_only(request)
    fields = await Fields.read(request)
    identity, number, kind = fields.get("id", ""), fields.get("seat", -1), fields.get("kind", "")
    table = await lobby.table(identity)
    if number not in range(len(table.match.seats)) or not lobby.listings[identity].tokens[number]:
        raise HTTPException(400, "That is not a person's seat.")
    _check_kinds(table.match.game, [kind])
    await table.seat(number, kind)
    return JSONResponse({})


async def close(request: Request) -> Response:
    lobby, _ = host_only(request)
    lobby.close((await Fields.read(request)).get("id", ""))
    return JSONResponse({})


async def scenario(request: Request) -> Response:
    """It holds every secret, so it goes to the server's folder, and not to a page."""
    lobby, _ = host_only(request)
    table = await lobby.table((await Fields.read(request)).get("id", ""))
    async with table.lock:
        match = table.match
        path = lobby.folder / "scenarios" / f"{match.identity[:8]}-move-{len(match.played)}.yaml"
        path.parent.mkdir(exist_ok=True)
        try:
            await asyncio.to_thread(write_scenario, match, path, rules_beside(path).name)
        except CannotExport as reason:
            raise HTTPException(409, capital(str(reason))) from None
    return JSONResponse({"told": f"Saved. To play on: cardrules play --from {command_line(path)}"})


async def qr_code(request: Request) -> Response:
    lobby, _ = host_only(request)
    if not lobby.knows(token := request.path_params["token"]):
        raise HTTPException(404, "There is no such seat.")
    image = io.BytesIO()
    segno.make_qr(_link(request, token)).save(image, kind="svg", scale=4, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")


ROUTES = [
    *(Route(f"/{page.__name__}", page) for page in (games, tables)),
    Route("/qr/{token}", qr_code),
    *(
        Route(f"/{a.__name__}", a, methods=["POST"])
        for a in (game, create, again, seat, close, scenario)
    ),
]
