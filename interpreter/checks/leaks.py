"""Looks, in a trial game, for a choice that gives away something hidden."""

from collections.abc import Iterator

from ..engines.failures import PlayError
from ..runtime.inference.resample import Resampler
from ..runtime.knowledge.blind_picks import unknown_pieces
from ..runtime.state import State
from ..source.base.problems import Problem


def leaks_in_choice(state: State, thorough: bool) -> Iterator[Problem]:
    """If `thorough`, also asks whether the moves would differ under another deal."""
    seat, unknown = state.actor or 0, unknown_pieces(state, state.watch().knowledge)
    blind = [move for move in state.legal if unknown.intersection(move.pieces())] if unknown else []
    if blind:
        message = f"'{blind[0].action}' offers pieces that the chooser cannot see"
        hint = "Reveal them first, or take one blind with 'draw', or lay them out in 'columns'."
        yield Problem("leak", message, blind[0].form.span.place, hint, "warning")
    elif thorough:
        try:
            resampler = Resampler(state, state.watch(), seat, infers=False)
            other = state.dealt_again(resampler, len(state.history))
            moves = other.look(lambda: other.decision.moves(other, seat))
        except PlayError:
            return
        forms = {move.action: move.form for move in set(moves) ^ set(state.legal)}
        for action in sorted(forms):
            message = (
                f"which '{action}' moves are legal depends on something hidden from the chooser"
            )
            hint = "Let its 'when' and its picks look only at what that player can see."
            yield Problem("leak", message, forms[action].span.place, hint, "warning")
