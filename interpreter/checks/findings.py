"""Turns what the observer of a trial game has noticed into warnings."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ..runtime.core.chance import Chance
from ..runtime.core.layout import pieces_in
from ..runtime.inference.recompute_secrets import Impossible, Rework
from ..runtime.inference.resample import Resampler
from ..runtime.knowledge.findings import Findings
from ..runtime.knowledge.secrets import Fact, Past, Secret
from ..runtime.state import State
from ..source.base.problems import Problem, RulesError
from ..words.text import listing, plain_text

# A value that may rest on a secret is worked out for so many other deals, at so many decisions.
_DEALS, _TIMES = 4, 25
_IF_MEANT = "If it is meant, add 'openly: true'."


class Inspector:
    def __init__(self) -> None:
        self._tries: Counter[Any] = Counter()

    def findings(self, state: State) -> list[Problem]:
        """A value is judged at the next decision, as the same move may go on to show its source."""
        observer = state.watch()
        found, observer.findings = observer.findings, Findings()
        problems = [*_of_messages(state, found), *self._of_values(state, found), *_of_steps(found)]
        return [replace(problem, severity="warning") for problem in problems]

    def _of_values(self, state: State, found: Findings) -> Iterator[Problem]:
        for span, secret in found.stored.items():
            if _is_hidden(state, secret):
                message = "this rests on something hidden, so players see 'hidden' for the variable"
                hint = f"Reveal that first, or use a hidden variable. {_IF_MEANT}"
                yield Problem("leak", message, span.place, hint)
        for span, member in found.repeats.items():
            if _is_hidden(state, member):
                message = (
                    "this lists a hidden piece twice, and players may tell that it is the same"
                )
                yield Problem(
                    "leak", message, span.place, "Leave out those already in it with 'except'."
                )
        for span, secret in (found.shown if state.over else found.shown | found.scored).items():
            if _is_hidden(state, secret) and self._gives_away(
                state, span, partial(_differs, secret)
            ):
                message = "everyone can tell this value, which is worked out from something hidden"
                hint = (
                    "Reveal that first. If it is meant, add 'openly: true' to a 'score', 'rank' or "
                    "'lot'. For any other step, name the value in a 'let' with 'openly: true'."
                )
                yield Problem("leak", message, span.place, hint)
        for (span, position), (secret, past) in found.handled.items():
            if self._gives_away(state, (span, position), partial(_lie_elsewhere, secret, past)):
                message = (
                    "everyone sees how many pieces these are, and where, which rests on a secret"
                )
                hint = (
                    "Reveal them first. If it is meant, name them in a 'let' with 'openly: true'."
                )
                yield Problem("leak", message, span.place, hint)

    def _gives_away(self, state: State, key: Any, differs: Callable[[Rework], bool]) -> bool:
        """Whether what is seen of the value would differ, were the hidden things otherwise."""
        if self._tries[key] >= _TIMES:
            return False
        self._tries[key] += 1
        resampler = Resampler(state, state.watch(), state.layout.spectator, infers=False)
        for deal in range(_DEALS):
            rework = resampler.rework(state.unwatched_copy(), Chance(f"{self._tries[key]} {deal}"))
            try:
                if differs(rework):
                    return True
            except Impossible:
                continue
        return False


def _is_hidden(state: State, fact: Fact) -> bool:
    return state.watch().secrets.knowers(fact) != state.layout.everyone


def _differs(secret: Secret, rework: Rework) -> bool:
    return bool(rework.value(secret) != secret.value)


def _lie_elsewhere(secret: Secret, past: Past, rework: Rework) -> bool:
    ours, theirs = set(secret.pieces), set(pieces_in(rework.value(secret), secret.shape.depth))
    zones = zip(past.zones, rework.machine_at(past, {}).zones, strict=True)
    return any(len(ours & {*was}) != len(theirs & {*now}) for was, now in zones)


def _of_messages(state: State, found: Findings) -> Iterator[Problem]:
    for fault in found.faults:
        error = state.program.explain(fault, None, [])
        assert isinstance(error, RulesError)
        yield from error.problems
    for span in found.withheld_messages:
        message = (
            "this message would give away something hidden, so players read '(hidden)' instead"
        )
        hint = f"Reveal it first, or say it only 'to' those who know. {_IF_MEANT}"
        yield Problem("leak", message, span.place, hint)


def _of_steps(found: Findings) -> Iterator[Problem]:
    for span, (variable, value) in found.strays.items():
        message = (
            f"this makes '{variable.name}' {plain_text(value)}, which is not one of its values"
        )
        allowed = listing([plain_text(v) for v in variable.possible if v in variable.allowed][:24])
        hint = f"Its 'one_of' has {allowed}. List all that it can reach, or change the step."
        yield Problem("one-of", message, span.place, hint)
    for span in found.clashes:
        message = (
            "two players picked this piece together, so the later one takes it from the earlier"
        )
        hint = (
            "To let the earlier one keep it, give this step an 'if' which tests that the piece "
            "is still where it was picked from, as in 'if: card in market'."
        )
        yield Problem("clash", message, span.place, hint)
