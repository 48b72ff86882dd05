"""`cardrules test`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...source.base.files import read_source
from ...source.base.problems import Place, RulesError, Source, refusal
from ..arguments import echo, trace_flag

if TYPE_CHECKING:
    from ...checks.scenario import CaseResult


@click.command("test")
@click.argument("paths", metavar="PATH…", nargs=-1, required=True, type=click.Path(path_type=Path))
@trace_flag
def command(paths: tuple[Path, ...], trace: bool) -> None:
    """Run scenario files, or all of those in a folder."""
    from ...checks.scenario import run_scenario

    passed = failed = 0
    for path in (file for given in paths for file in _scenarios(given)):
        try:
            for case in _run_traced(path) if trace else run_scenario(path):
                passed, failed = passed + (not case.problems), failed + bool(case.problems)
                if case.problems:
                    echo("\n".join([f"FAILED {path}: {case.name}", *map(str, case.problems), ""]))
        except RulesError as error:
            failed += 1
            echo(f"FAILED {path}\n{error}\n")
    echo(f"{passed} passed, {failed} failed")
    raise SystemExit(1 if failed else 0)


def _run_traced(path: Path) -> Iterator["CaseResult"]:
    from ...checks.scenario import CaseResult, read_scenario, run_case
    from ..screen import Screen
    from ..steps import StepPrinter

    merged, cases = read_scenario(read_source(path), path)
    for case in cases:
        steps, screen = StepPrinter(), Screen()
        screen.heading(f"{path}: {case.text('name')}")
        problems = run_case(merged, case, steps.trace)
        steps.show_all(screen)
        yield CaseResult(case.text("name"), problems)


def _scenarios(path: Path) -> list[Path]:
    from ...checks.scenario import is_scenario

    if not path.is_dir():
        return [path]
    files = [f for f in sorted(path.rglob("*")) if f.suffix.lower() in (".yaml", ".yml")]
    if found := list(filter(is_scenario, files)):
        return found
    hint = "A scenario is a .yaml file with 'game:' and 'cases:'."
    raise refusal("no-file", "there is no scenario in this folder", Place(Source(str(path))), hint)
