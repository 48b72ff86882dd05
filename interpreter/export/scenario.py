"""Writes a game as a scenario: to play on from, or so that a change to the rules shows up."""

from pathlib import Path

import yaml

from ..game import SAVE_FORMAT, load
from ..position import GameFrom
from ..session.match import Match
from ..session.saves.atomic import write_text
from ..source.base import limits
from ..source.base.document import plain
from ..source.base.files import source_from_text
from ..source.base.problems import Place, Problems, RulesError, Source, refusal
from ..source.formats.yaml_reader import looks_like_a_number, read_yaml
from ..words.text import counted


class CannotExport(Exception):
    """The message says why not."""


def write_scenario(match: Match, path: Path, rules_name: str) -> None:
    """Its rules go beside it, under that name."""
    if match.game.save_format != SAVE_FORMAT:
        raise CannotExport(
            "this game was begun under cardrules 0.1, in which some of its rules meant something "
            "else, so a scenario would play it differently. Export a game that is dealt anew."
        )
    scenario = scenario_text(match, rules_name)
    try:
        _check_readable(scenario, match.game.text)
    except RulesError as error:
        reason = error.problems[0].message
        raise CannotExport(f"this game's scenario could not be run: {reason}.") from None
    write_text(rules_beside(path), match.game.text)
    write_text(path, scenario)


def rules_beside(scenario: Path) -> Path:
    return scenario.with_name(f"{scenario.stem}-rules.yaml")


def scenario_text(match: Match, rules_file: str) -> str:
    game, state = match.game, match.state
    given = {"players": len(match.seats), "options": game.options}
    if not state.over and match.seed in range(limits.NUMBER + 1):
        given["seed"] = match.seed  # so that play goes on as it would have
    given |= plain(game.start_keys) if isinstance(game, GameFrom) else {}
    expect: dict[str, object] = {"over": state.over}
    if state.actor is not None:
        expect |= {"actor": f"p{state.actor + 1}", "move_count": len(state.legal)}
    expect["scores"] = state.scores
    if state.over:
        expect["winners"] = [f"p{seat + 1}" for seat in state.winners]
    after = f", after {counted(len(match.moves), 'move')}"
    case = {
        "name": f"A game of {game.name}" + after * (not state.over),
        "given": given,
        "chance": match.outcomes,
        "moves": match.moves,
        "expect": expect,
    }
    scenario = {"format": 1, "game": rules_file, "cases": [case]}
    return yaml.dump(
        scenario, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )


def _check_readable(scenario: str, rules: str) -> None:
    """A save may hold more than a scenario or a rule file can. Raises RulesError if it does."""
    if max(len(text.encode()) for text in (scenario, rules)) > limits.FILE_BYTES:
        message = f"it would be larger than the limit of {limits.FILE_BYTES:,} bytes"
        raise refusal("limit", message, Place(Source("the scenario")))
    read_yaml(source_from_text("the scenario", scenario), Problems())
    load(source_from_text("its rules", rules))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        # PyYAML writes YAML 1.1, in which a word such as 1e3 needs no quotes.
        misread = tag.endswith(":str") and looks_like_a_number(value)
        return super().represent_scalar(tag, value, '"' if misread else style)
