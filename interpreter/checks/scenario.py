"""Runs the cases of a scenario file."""

import re
from collections.abc import Iterator
from collections.abc import Mapping as Given
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..bots.seats import RANDOM
from ..position import game_from, listed_outcomes
from ..runtime.knowledge.step_trace import StepTrace
from ..session.match import Match
from ..source.base.document import Mapping, listed, scalars
from ..source.base.files import read_source
from ..source.base.problems import Problem, Problems, RulesError, Source, refusal
from ..source.formats.schema import check_schema
from ..source.formats.yaml_reader import read_yaml
from ..source.variants.blame import as_it_showed, at_author
from ..source.variants.layers import Merged, merge_cited
from .expectations import check_expectations
from .position import Position
from .written_moves import move_to_play


@dataclass
class CaseResult:
    name: str
    problems: list[Problem]


def is_scenario(path: Path) -> bool:
    try:
        return has_cases(read_source(path).text)
    except RulesError:
        return False


def has_cases(text: str) -> bool:
    return bool(re.search(r"""(?m)^[{ ]?["']?(cases|game)["']? *:""", text))


class Scenario(NamedTuple):
    merged: Merged
    cases: list[Mapping]


def read_scenario(source: Source, path: Path, rules: Merged | None = None) -> Scenario:
    """With `rules`, its own game is not read. Raises RulesError if either cannot be used at all."""
    problems = Problems()
    try:
        document = read_yaml(source, problems)
        if not {"game", "cases"} & set(document.entries):
            hint = (
                "A scenario has 'game:' and 'cases:'. Check a rule file with 'cardrules validate'."
            )
            raise refusal("not-rules", "this is not a scenario file", document.place, hint)
        check_schema(document, "scenario", problems)
        problems.raise_errors()
        names = scalars(document.get("game")) + scalars(document.get("with"))
        merged = rules or merge_cited(names, path, problems)
    except RulesError as error:
        raise problems.together_with(error) from None
    problems.raise_errors()
    return Scenario(merged, [c for c in listed(document.get("cases")) if isinstance(c, Mapping)])


def run_scenario(path: Path, source: Source | None = None) -> Iterator[CaseResult]:
    """`source` is its text, if that is not saved yet."""
    merged, cases = read_scenario(source or read_source(path), path)
    return (CaseResult(case.text("name"), run_case(merged, case)) for case in cases)


def run_case(merged: Merged, case: Mapping, trace: StepTrace | None = None) -> list[Problem]:
    problems = Problems()
    try:
        position = Position(merged, case, problems, trace)
        state = position.state
        for written in listed(case.get("moves")):
            state.play(move_to_play(state, written))
        check_expectations(position, case, problems)
        found = problems.in_order()
    except RulesError as error:
        found = problems.together_with(error).problems
    return _located(found, merged, case)


def _located(found: list[Problem], merged: Merged, case: Mapping) -> list[Problem]:
    errors = [problem for problem in found if problem.severity == "error"]
    given = case.section("given")
    no_player = next((problem for problem in errors if problem.code == "no-player"), None)
    if no_player and given.get("play") and not given.get("player"):
        return [_without_a_player(no_player, given)]
    return [_at_the_script(p, case) if p.code == "script" else at_author(p, merged) for p in errors]


def match_from(
    merged: Merged, case: Mapping, settings: Given[str, object], seed: int | None
) -> Match:
    """Its position once its moves are made, with nobody seated yet."""
    given, problems = case.section("given"), Problems()
    try:
        game = game_from(merged, given, problems, settings)
        outcomes = listed_outcomes(game.program(game.players).layout, case)
        seed = given.value("seed", 0) if seed is None else seed
        match = Match(game, [RANDOM] * game.players, seed, (), outcomes)
        for written in listed(case.get("moves")):
            match.play(move_to_play(match.state, written))
    except RulesError as error:
        raise RulesError(_located(problems.together_with(error).problems, merged, case)) from None
    return match


def _at_the_script(problem: Problem, case: Mapping) -> Problem:
    """An outcome that cannot happen is the scenario's mistake, not that of the rules."""
    key = "dice" if "dice" in case.keys and problem.outcome == "roll" else "chance"
    problem = as_it_showed(problem)
    hint = f"The step is at {problem.place}.\n{problem.hint}"
    return replace(problem, place=case.keys[key].place, hint=hint)


def _without_a_player(problem: Problem, given: Mapping) -> Problem:
    hint = f"It shows at {problem.place}. Say whose turn it is: add 'player: p1' under 'given'."
    return replace(problem, place=given.keys["play"].place, hint=hint)
