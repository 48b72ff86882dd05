"""Puts the routes, the pages and the guard together."""

from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ..source.problems import RulesError
from . import host_routes, seat_routes
from .game_list import GameList
from .guard import Guard
from .lobby import Lobby
from .table import log

_STATIC = Path(__file__).with_name("static")


def _page(path: str, name: str) -> Route:
    """Pages hold no data, but one whose link is wrong says so at once."""

    async def page(request: Request) -> Response:
        try:
            if "key" in request.path_params:
                host_routes.host_only(request)
            elif "token" in request.path_params:
                await request.app.state.lobby.find(request.path_params["token"])
        except HTTPException as error:
            return FileResponse(_STATIC / "door.html", error.status_code)
        return FileResponse(_STATIC / name)

    return Route(path, page)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, OSError):
        return JSONResponse({"error": f"The server cannot use its folder: {error.strerror}."}, 507)
    assert isinstance(error, RulesError)
    # An error's hint may tell a seed, so only the terminal gets it.
    log.error("%s", error)
    if "key" not in request.path_params:
        return JSONResponse({"error": "The rules failed. The host can see why."}, 409)
    return JSONResponse({"error": "; ".join(problem.message for problem in error.problems)}, 400)


def build_app(
    lobby: Lobby, games: GameList, address: str, hosts: Collection[str], local_only: bool
) -> ASGIApp:
    """`address` starts every link, and `hosts` are the names that the server answers to."""
    host_pages = [_page("/", "host.html"), _page("/workshop", "workshop.html")]
    app = Starlette(
        routes=[
            _page("/", "door.html"),
            Mount("/host/{key}", routes=[*host_pages, *host_routes.ROUTES]),
            Mount("/seat/{token}", routes=[_page("/", "table.html"), *seat_routes.ROUTES]),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        exception_handlers=dict.fromkeys((HTTPException, RulesError, OSError), _refusal),
    )
    app.state.lobby, app.state.games = lobby, games
    app.state.address, app.state.local_only = address, local_only
    return Guard(app, hosts)
