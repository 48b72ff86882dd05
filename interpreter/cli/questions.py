"""What a player can ask at the prompt about the position: why, eval and scenario."""

from collections.abc import Callable
from pathlib import Path

import click

from ..session.match import Match
from ..source.base.problems import RulesError, printable
from .arguments import refuse_existing, typed_text
from .screen import Screen


def answer_question(
    screen: Screen, match: Match, seat: int, typed: str, is_a_choice: Callable[[str], bool]
) -> bool:
    """False if it is none of these."""
    command, _, rest = typed.partition(" ")
    command, rest = command.casefold().rstrip("?"), rest.strip()
    if command not in ("why", "eval", "scenario") or is_a_choice(typed):
        return False
    try:
        if command == "why":
            _why(screen, match, rest.rstrip("?"))
        elif not rest:
            example = "count(players)" if command == "eval" else "position.yaml"
            screen.line(f"Say which, as in: {command} {example}", "yellow")
        elif command == "eval":
            from ..explain.values import evaluate

            screen.line(evaluate(match.game, match.state, seat, rest), "green")
        else:
            is_named = rest.lower().endswith((".yaml", ".yml"))
            screen.verbatim(export_scenario(match, Path(rest if is_named else f"{rest}.yaml")))
    except RulesError as error:
        screen.verbatim(str(error), "yellow")
    except click.ClickException as error:
        screen.line(error.message, "yellow")
    except (OSError, ValueError) as error:
        screen.line(f"Cannot write it: {getattr(error, 'strerror', None) or error}.", "yellow")
    return True


def _why(screen: Screen, match: Match, subject: str) -> None:
    from ..explain.why import Questions

    questions = Questions(match.game, match.state)
    subject = subject.removeprefix("not ") if subject != "not" else ""
    for name, words, facts, where in questions.about(subject) if subject else questions.limits():
        screen.line(f"{name}: {words}" if name else words, "green")
        if detail := " ".join(filter(None, [facts, where and f"({where})"])):
            screen.line(detail, "dim", indent=2)


def export_scenario(match: Match, path: Path) -> str:
    """Gives what to tell the user."""
    from ..export.scenario import CannotExport, rules_beside, write_scenario

    rules = rules_beside(path)
    refuse_existing(path)
    refuse_existing(rules)
    try:
        write_scenario(match, path, typed_text(rules.name))
    except CannotExport as error:
        raise click.ClickException(printable(str(error))) from None
    or_play = "" if match.state.over else ", or play on with 'cardrules play --from'"
    return f"Wrote {path}, and its rules as {rules}. Run it with 'cardrules test'{or_play}."
