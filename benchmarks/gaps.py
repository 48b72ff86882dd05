"""Times games through every way in, and prints the worst first: python -m benchmarks.gaps

Each game is timed at its usual size, and with ten times its cards, players, zones or moves. A time
is judged by what a user would accept of that way. It takes an hour or more, or less with options.
"""

import gc
import tempfile
from collections.abc import Iterator
from concurrent.futures import TimeoutError
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import click
import yaml
from pebble import ProcessPool

import interpreter
from interpreter.source.base import bundled

from .ways import WAYS, CommandFailed, Trial

GROWTH, MOST_SEATS = 10, 20
SIZES = ("usual", "cards", "players", "zones", "moves")
# The options that say how long a game lasts.
LENGTHS = ("target_score", "hands", "rounds", "starting_lives")
LONG = Path(__file__).with_name("games") / "long.yaml"


class Timing(NamedTuple):
    way: str
    game: str
    size: str
    seconds: float

    @property
    def excess(self) -> float:
        return self.seconds / WAYS[self.way][0]


def grown(game: interpreter.Game, size: str) -> str | None:
    """Its rules at that size. None if it has no option for its length."""
    rules: dict[str, Any] = yaml.safe_load(game.text)
    if size in ("cards", "players"):  # more players need more cards
        for component in rules.get("components", {}).values():
            component["copies"] = f"{GROWTH} * ({component.get('copies', 1)})"
    if size == "players":
        rules["players"] = min(GROWTH * game.count_players(None), MOST_SEATS)
    if size == "zones":
        count = min((GROWTH - 1) * len(game.program().zones), 200)
        rules["zones"] = rules.get("zones", {}) | {"spare": {"count": count, "seen_by": "all"}}
    if size == "moves":
        if not (lengths := [name for name in LENGTHS if game.options.get(name)]):
            return None
        for name in lengths:
            rules["options"][name] = GROWTH * int(game.options[name] or 0)
    return yaml.safe_dump(rules, sort_keys=False, allow_unicode=True)


_trial = lru_cache(maxsize=1)(Trial)


def is_playable(path: Path) -> bool:
    """The rules may not work at a larger size, as when a hand no longer uses up the pack."""
    try:
        return bool(_trial(path).first_half)
    except interpreter.RulesError:
        return False


def measure(path: Path, way: str) -> float | None:
    """None if the rules fail."""
    gc.freeze()  # or one timing would pay for a search through all that earlier ones have left
    try:
        return WAYS[way][1](_trial(path))
    except (interpreter.RulesError, CommandFailed):
        return None


def timed(
    pool: ProcessPool, path: Path, ways: list[str], patience: int
) -> Iterator[tuple[str, float]]:
    """If a random game alone takes too long, that is given as the time of a move."""
    for way in ways:
        try:  # for each way, as a process that has run out of time is replaced
            if not pool.schedule(is_playable, [path], timeout=patience).result():
                return
        except TimeoutError:
            yield "move", patience
            return
        try:
            seconds = pool.schedule(measure, [path, way], timeout=patience).result()
        except TimeoutError:
            seconds = patience
        if seconds is not None:
            yield way, seconds


def in_units(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def report(timings: list[Timing], rows: int) -> None:
    usual = {(t.way, t.game): t.seconds for t in timings if t.size == "usual"}
    click.echo(f"{'way':11}{'game':20}{'size':9}{'time':>10}{'of accepted':>13}{'of usual':>10}")
    for timing in sorted(timings, key=lambda timing: -timing.excess)[:rows]:
        way, game, size, seconds = timing
        base = usual.get((way, game)) if size != "usual" else None
        growth = f"{seconds / base:9.1f}×" if base else ""
        click.echo(
            f"{way:11}{game:20}{size:9}{in_units(seconds):>10}{timing.excess:12.1f}×{growth}"
        )


@click.command(help=__doc__)
@click.argument("games", nargs=-1)
@click.option("--also", type=Path, multiple=True, help="A folder of more rule files.")
@click.option("--ways", default=",".join(WAYS), show_default=True)
@click.option("--sizes", default=",".join(SIZES), show_default=True)
@click.option("--rows", default=60, show_default=True, help="How many of the worst to print.")
@click.option("--patience", default=60, show_default=True, help="The most seconds for one timing.")
def main(
    games: tuple[str, ...], also: tuple[Path, ...], ways: str, sizes: str, rows: int, patience: int
) -> None:
    others = [path for folder in also for path in sorted(folder.glob("*.yaml"))]
    timings, unplayable = list[Timing](), 0
    with tempfile.TemporaryDirectory() as folder, ProcessPool(1) as pool:
        for name in [*(games or [*bundled.games(), LONG]), *others]:
            game, title = interpreter.load(name), Path(name).stem
            for size in sizes.split(","):
                if (text := grown(game, size)) is None:
                    continue
                (path := Path(folder, f"{title}-{size}.yaml")).write_text(text, "utf-8")
                before = len(timings)
                for way, seconds in timed(pool, path, ways.split(","), patience):
                    timings.append(Timing(way, title, size, seconds))
                    click.echo(f"{title} {size} {way}: {in_units(seconds)}", err=True)
                unplayable += len(timings) == before
    report(timings, rows)
    click.echo(f"{len(timings)} timings. {unplayable} of the larger games could not be played.")


if __name__ == "__main__":
    main()
