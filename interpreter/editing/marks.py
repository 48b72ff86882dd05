"""The validator's messages, each at a stretch of the file that is being edited."""

import re
from pathlib import Path
from typing import NamedTuple

from ..checks.scenario import has_cases, run_scenario
from ..checks.validate import validate
from ..source.base.problems import Place, Problem, RulesError, Source


class Mark(NamedTuple):
    line: int
    column: int
    end_column: int
    severity: str
    code: str
    message: str
    hint: str


def check(source: Source, with_trials: bool) -> list[Mark]:
    """A scenario is run. Trial games take seconds, so they are best left for a pause in typing."""
    if has_cases(source.text) and source.path:
        try:
            cases = run_scenario(source.path, source)
            return marks_of([problem for case in cases for problem in case.problems], source)
        except RulesError as error:
            return marks_of(error.problems, source)
    verdict = validate(source, arguments=source.name, with_trials=with_trials)
    return marks_of(verdict.problems, source)


def marks_of(problems: list[Problem], source: Source) -> list[Mark]:
    return list(dict.fromkeys(_mark(problem, source) for problem in problems))


def _mark(problem: Problem, source: Source) -> Mark:
    """One that lies in another file is put at the line that names that file."""
    place, message = problem.place, problem.message
    if place.source.name != source.name:
        message = f"in {Path(place.source.name).name}, line {place.line}: {message}"
        place = _citing(Path(place.source.name).stem, source)
    rest = place.line_text[place.column - 1 :]
    word = re.match(r"""[\w.]+|"[^"]*"|.""", rest)
    end = place.column + (word.end() if word else 0)
    return Mark(
        place.line, place.column, end, problem.severity, problem.code, message, problem.hint
    )


def _citing(file: str, source: Source) -> Place:
    for pattern in (rf"^[^#]*?({re.escape(file)})", r"^(extends|include|game)"):
        for number, line in enumerate(source.lines, 1):
            if found := re.match(pattern, line):
                return Place(source, number, found.start(1) + 1)
    return Place(source)
