"""The arguments that several commands share, and plain output."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from ..engines.choice import why_not_native
from ..game import Game, load
from ..shell import command_line
from ..source.base.files import code_page_note
from ..source.base.problems import printable

Command = TypeVar("Command", bound=Callable[..., Any])
Settings = dict[str, str]
FILE = click.Path(dir_okay=False, path_type=Path)
SEED = click.IntRange(0, 10**40)


def echo(text: str = "", err: bool = False) -> None:
    click.echo(printable(text), err=err)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def note_if_not_native(consequence: str) -> None:
    if why := why_not_native():
        note = f"Note: the native engine cannot run here ({why}). The Python engine {consequence}."
        echo(note, err=True)


def typed_text(argument: str) -> str:
    """An argument's letters. Those that the locale could not read are taken to be in UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        hint = "Set the terminal and the locale to UTF-8."
        raise click.UsageError(f"cannot read the letters of {argument!a}. {hint}") from None


def _settings(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Settings:
    pairs = [typed_text(text).partition("=") for text in given]
    for name, sign, value in pairs:
        if not (sign and name.strip() and value.strip()):
            raise click.BadParameter(f"write OPTION=VALUE, not {name + sign + value!r}")
    return {name.strip(): value for name, _sign, value in pairs}


def game_options(command: Command) -> Command:
    stack = click.option(
        "--with", "variants", metavar="VARIANT", multiple=True, help="Stack a variant on the game."
    )
    change = click.option(
        "--set",
        "settings",
        metavar="OPTION=VALUE",
        multiple=True,
        callback=_settings,
        help="Change an option, or a piece as in knight.cost=4.",
    )
    return stack(change(command))


def _note_json(ctx: click.Context, _: click.Parameter, wanted: bool) -> bool:
    ctx.meta["json"] = wanted
    return wanted


json_flag = click.option(
    "--json", "as_json", is_flag=True, callback=_note_json, help="Print JSON alone."
)
trace_flag = click.option("--trace", is_flag=True, help="Show each step, with its line and values.")
players_option = click.option("--players", type=int, metavar="N", help="The number of players.")


def _seats(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    return [kind.strip() for kind in text.split(",")]


seats_option = click.option(
    "--seats",
    metavar="KIND,…",
    callback=_seats,
    help="Each seat: random, easy, search, search:N, learned, learned:N, expert, "
    "a strategy of the rules, FILE.py:FUNCTION or, in play, human. In a simulation, one kind "
    "fills the table, and 'good' is the players of 'balance'.",
)


def check_seats(game: Game, seats: list[str] | None) -> None:
    from ..bots.seats import bot_for

    for kind in seats or ():
        try:
            bot_for(kind, game.strategies)
        except ValueError as error:
            raise click.BadParameter(printable(str(error)), param_hint="'--seats'") from None


def seating(
    game: Game, players: int | None, seats: list[str] | None, first: str, rest: str
) -> list[str]:
    """Who sits where. `first` and `rest` take the seats if --seats does not say."""
    check_seats(game, seats)
    if seats and players is not None and players != len(seats):
        raise click.UsageError(f"--players is {players}, but --seats lists {len(seats)}.")
    count = game.count_players(len(seats) if seats else players)
    return seats or [first, *[rest] * (count - 1)]


def load_game(name: str, variants: Sequence[str] = (), settings: Settings | None = None) -> Game:
    game = load(name, variants, settings)
    for warning in game.warnings:
        echo(str(warning), err=True)
    for source in game.merged.guessed_sources:
        echo(code_page_note(source), err=True)
    return game


def load_pair(
    a: str, b: str | None, variants: Sequence[str], settings: Settings
) -> tuple[Game, Game]:
    """Two games with the same changes, or one game without and with them."""
    if b is not None:
        return load_game(a, variants, settings), load_game(b, variants, settings)
    if not variants and not settings:
        raise click.UsageError("Name two games, or one game and a change with --with or --set.")
    return load_game(a), load_game(a, variants, settings)


def as_arguments(name: str, variants: Sequence[str], settings: Settings) -> str:
    words = [name, *(word for variant in variants for word in ("--with", variant))]
    return command_line(
        *words, *(word for k, v in settings.items() for word in ("--set", f"{k}={v}"))
    )


def title_of(game: Game) -> str:
    changed = [
        f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in game.settings.items()
    ]
    return f"{game.name} ({', '.join(changed)})" if changed else game.name


def refuse_existing(path: Path, advice: str = "Choose another name.") -> None:
    if path.exists() or path.is_symlink():
        raise click.ClickException(printable(f"'{path}' already exists. {advice}"))


def latest_save() -> Path:
    from ..session.saves.disk import saves_folder

    saves = sorted(saves_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    if not saves:
        raise click.ClickException(f"there is no saved game in {saves_folder()}. Name a file.")
    return saves[-1]
