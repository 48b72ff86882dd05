"""Writes a finished game as a scenario, so that a later change to the rules shows up."""

import yaml

from ..saves.match import Match


def scenario_text(match: Match, rules_file: str) -> str:
    state = match.state
    case = {
        "name": f"A game of {match.game.name}",
        "given": {"players": len(match.seats), "options": match.game.options},
        "chance": match.outcomes,
        "moves": [played.record for played in match.played],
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


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True
