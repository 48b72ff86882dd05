"""Runs the cases of a scenario file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..source.blame import at_author
from ..source.document import Mapping, listed, scalars
from ..source.files import read_source
from ..source.layers import Merged, merge_cited
from ..source.problems import Problem, Problems, RulesError, refusal
from ..source.schema import check_schema
from ..source.yaml_reader import read_yaml
from .expectations import check_expectations
from .position import Position
from .written_moves import move_to_play


@dataclass
class CaseResult:
    name: str
    problems: list[Problem]


def is_scenario(path: Path) -> bool:
    try:
        return bool(re.search(r"""(?m)^[{ ]?["']?(cases|game)["']? *:""", read_source(path).text))
    except RulesError:
        return False


def run_scenario(path: Path) -> Iterator[CaseResult]:
    """Raises RulesError if the file, or its game, cannot be used at all."""
    problems = Problems()
    try:
        document = read_yaml(read_source(path), problems)
        if not {"game", "cases"} & set(document.entries):
            hint = (
                "A scenario has 'game:' and 'cases:'. Check a rule file with 'cardrules validate'."
            )
            raise refusal("not-rules", "this is not a scenario file", document.place, hint)
        check_schema(document, "scenario", problems)
        problems.raise_errors()
        names = scalars(document.get("game")) + scalars(document.get("with"))
        merged = merge_cited(names, path, problems)
    except RulesError as error:
        raise problems.together_with(error) from None
    problems.raise_errors()
    for case in listed(document.get("cases")):
        assert isinstance(case, Mapping)
        yield CaseResult(case.text("name"), _run_case(merged, case))


def _run_case(merged: Merged, case: Mapping) -> list[Problem]:
    problems = Problems()
    try:
        position = Position(merged, case, problems)
        state = position.state
        for written in listed(case.get("moves")):
            state.play(move_to_play(state, written))
        check_expectations(position, case, problems)
        found = problems.in_order()
    except RulesError as error:
        found = problems.together_with(error).problems
    errors = [problem for problem in found if problem.severity == "error"]
    given = case.section("given")
    no_player = next((problem for problem in errors if problem.code == "no-player"), None)
    if no_player and given.get("play") and not given.get("player"):
        return [_without_a_player(no_player, given)]
    return [_at_the_script(p, case) if p.code == "script" else at_author(p, merged) for p in errors]


def _at_the_script(problem: Problem, case: Mapping) -> Problem:
    """An outcome that cannot happen is the scenario's mistake, not that of the rules."""
    key = "dice" if "dice" in case.keys and "roll" in problem.message else "chance"
    hint = f"The step is at {problem.place}.\n{problem.hint}"
    return replace(problem, place=case.keys[key].place, hint=hint)


def _without_a_player(problem: Problem, given: Mapping) -> Problem:
    hint = f"It shows at {problem.place}. Say whose turn it is: add 'player: p1' under 'given'."
    return replace(problem, place=given.keys["play"].place, hint=hint)
