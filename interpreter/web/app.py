"""Puts the routes, the pages and the guard together."""

import html
import re
from collections.abc import Collection
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ..paper import cards
from ..session.lobby import Lobby
from ..session.refusals import Damaged, NotAllowed, NotFound, NotNow, Refusal, TooMany
from ..session.session import log
from ..source.base.problems import Problem, RulesError
from .guard import Guard
from .host import routes as host_routes
from .host.game_list import GameList
from .table import routes as seat_routes
from .workshop import routes as workshop_routes
from .workshop.state import Workshop

_STATIC = Path(__file__).with_name("static")
_CARDS_STYLE = Path(cards.__file__).with_suffix(".css")
# A message that quotes a link often adds a bracket or a full stop to it.
_LINK = re.compile(r"(/(?:seat|host)/[\w-]+)(?:[^\w-]*)")
_NO_LINK = "You need a link to get in."
_STATUS = {NotAllowed: 403, NotFound: 404, NotNow: 409, Damaged: 410, TooMany: 429}


def _door(reason: str, status: int) -> Response:
    page = (_STATIC / "door.html").read_text("utf-8")
    return HTMLResponse(page.replace("{reason}", html.escape(reason)), status)


async def _front_door(request: Request) -> Response:
    return _door(_NO_LINK, 200)


async def _cards_style(request: Request) -> Response:
    return FileResponse(_CARDS_STYLE)


def _page(path: str, name: str) -> Route:
    """Pages hold no data, but one whose link is wrong says so at once."""

    async def page(request: Request) -> Response:
        try:
            if "key" in request.path_params:
                host_routes.host_only(request)
            else:
                await request.app.state.lobby.find(request.path_params["token"])
        except (HTTPException, Refusal) as error:
            return _for_a_person(request, *_reason_and_status(error))
        return FileResponse(_STATIC / name)

    return Route(path, page)


def _reason_and_status(error: HTTPException | Refusal) -> tuple[str, int]:
    if isinstance(error, Refusal):
        return str(error), _STATUS[type(error)]
    return error.detail, error.status_code


def _for_a_person(request: Request, reason: str, status: int) -> Response:
    path = request.scope["path"]
    if (link := _LINK.fullmatch(path)) and path != f"{link[1]}/":
        return RedirectResponse(f"{link[1]}/")
    is_unknown = reason == HTTPStatus.NOT_FOUND.phrase  # Starlette's own, for a path with no route
    return _door("There is no such page. Is the link whole?" if is_unknown else reason, status)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException | Refusal):
        reason, status = _reason_and_status(error)
        if "text/html" in request.headers.get("accept", ""):
            return _for_a_person(request, reason, status)
        return JSONResponse({"error": reason}, status)
    if isinstance(error, OSError):
        return JSONResponse({"error": f"The server cannot use its folder: {error.strerror}."}, 507)
    assert isinstance(error, RulesError)
    # An error's hint may tell a seed, so only the terminal gets it.
    log.error("%s", error)
    if "key" not in request.path_params:
        return JSONResponse({"error": "The rules failed. The host can see why."}, 409)
    return JSONResponse({"error": "; ".join(map(_with_its_line, error.problems))}, 400)


def _with_its_line(problem: Problem) -> str:
    if problem.code in ("option", "players"):  # the form is at fault, and not the file
        return problem.message
    file = Path(problem.place.source.name).name
    return f"{problem.message} (line {problem.place.line} of {file})"


def build_app(
    lobby: Lobby,
    games: GameList,
    workshop: Workshop,
    address: str,
    hosts: Collection[str],
    local_only: bool,
) -> ASGIApp:
    """`address` starts every link, and `hosts` are the names that the server answers to."""
    host_pages = [_page("/", "host.html"), _page("/workshop", "workshop.html")]
    app = Starlette(
        routes=[
            Route("/", _front_door),
            Route("/static/cards.css", _cards_style),
            Mount(
                "/host/{key}", routes=[*host_pages, *host_routes.ROUTES, *workshop_routes.ROUTES]
            ),
            Mount("/seat/{token}", routes=[_page("/", "table.html"), *seat_routes.ROUTES]),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        exception_handlers=dict.fromkeys((HTTPException, Refusal, RulesError, OSError), _refusal),
    )
    app.state.lobby, app.state.games, app.state.workshop = lobby, games, workshop
    app.state.address, app.state.local_only = address, local_only
    return Guard(app, hosts)
