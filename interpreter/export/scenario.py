"""Writes a finished game as a scenario, so that a later change to the rules shows up."""

import yaml

from ..game import load
from ..saves.match import Match
from ..source import limits
from ..source.files import source_from_text
from ..source.problems import Place, Problems, Source, refusal
from ..source.yaml_reader import looks_like_a_number, read_yaml


def scenario_text(match: Match, rules_file: str) -> str:
    state = match.state
    case = {
        "name": f"A game of {match.game.name}",
        "given": {"players": len(match.seats), "options": match.game.options},
        "chance": match.outcomes,
        "moves": match.moves,
        "expect": {
            "over": True,
            "scores": state.scores,
            "winners": [f"p{seat + 1}" for seat in state.winners],
        },
    }
    scenario = {"format": 1, "game": rules_file, "cases": [case]}
    return yaml.dump(
        scenario, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )


def check_readable(scenario: str, rules: str) -> None:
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
