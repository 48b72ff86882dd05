"""`cardrules validate`."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...source.base.files import code_page_note
from ...source.base.problems import RulesError
from ...words.text import counted, listing
from ..arguments import (
    Settings,
    as_arguments,
    echo,
    echo_json,
    game_options,
    json_flag,
    note_if_not_native,
)

if TYPE_CHECKING:
    from ...checks.validate import Verdict


@click.command("validate")
@click.argument("games", metavar="GAME…", nargs=-1, required=True)
@game_options
@json_flag
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--watch", is_flag=True, help="Check again whenever one of the files is saved.")
def command(
    games: tuple[str, ...],
    variants: tuple[str, ...],
    settings: Settings,
    as_json: bool,
    strict: bool,
    watch: bool,
) -> None:
    """Report every problem in rule files, and play trial games. A scenario file is run."""
    if watch and as_json:
        raise click.UsageError("--watch and --json do not go together.")
    note_if_not_native("plays fewer trial games")
    paths = [Path(f"{name}{end}") for name in (*games, *variants) for end in ("", ".yaml")]
    try:
        while True:
            stamps = _stamps(paths)
            verdicts = {name: _verdict(name, variants, settings) for name in games}
            passed = _report(verdicts, as_json, strict)
            if not watch:
                raise SystemExit(0 if passed else 1)
            # A broken file hides those that it rests on, so files once seen stay watched.
            paths = list(
                {*paths, *(path for verdict in verdicts.values() for path in verdict.paths)}
            )
            stamps = _stamps(paths) | stamps
            echo("Watching for changes. Ctrl-C stops.")
            while _stamps(paths) == stamps:
                time.sleep(0.2)
            time.sleep(0.1)  # let the editor finish writing
            echo()
    except KeyboardInterrupt:
        if not watch:
            raise


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    def stamp(path: Path) -> object:
        try:
            status = path.stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}


def _verdict(name: str, variants: tuple[str, ...], settings: Settings) -> "Verdict":
    from ...checks.scenario import is_scenario, run_scenario
    from ...checks.validate import Verdict, validate

    if not is_scenario(Path(name)):
        return validate(name, variants, settings, as_arguments(name, variants, settings))
    try:
        return Verdict([problem for case in run_scenario(Path(name)) for problem in case.problems])
    except RulesError as error:
        return Verdict(error.problems)


def _report(verdicts: dict[str, "Verdict"], as_json: bool, strict: bool) -> bool:
    passed = {
        name: not (verdict.problems if strict else verdict.count("error"))
        for name, verdict in verdicts.items()
    }
    if as_json:
        problems = [problem.as_json() for v in verdicts.values() for problem in v.problems]
        games = [
            {
                "game": name,
                "ok": passed[name],
                "trial_games": verdict.trials,
                "encodings": {source.name: source.code_page for source in verdict.guessed_sources},
            }
            for name, verdict in verdicts.items()
        ]
        echo_json({"ok": all(passed.values()), "problems": problems, "games": games})
        return all(passed.values())
    for name, verdict in verdicts.items():
        for problem in verdict.problems:
            echo(f"{problem}\n")
        for source in verdict.guessed_sources:
            echo(code_page_note(source))
        counts = [counted(n, kind) for kind in ("error", "warning") if (n := verdict.count(kind))]
        summary = f"{name}: {' and '.join(counts) or 'no problems found'}."
        if verdict.trials:
            tables = listing([str(players) for players in verdict.trials])
            tried = counted(sum(verdict.trials.values()), "random game")
            summary += f" Tried {tried} with {tables} player{'s' * (tables != '1')}"
            summary += "." if verdict.count("error") else "; a rarer fault could remain."
        if verdict.never_won and not verdict.count("error"):
            summary += " None of them was won: 'cardrules balance' tells whether good play can win."
        echo(summary)
    return all(passed.values())
