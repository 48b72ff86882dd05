"""Names the things that a move uses: its action, and each card by the pick that took it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..language.symbols.values import spoken
from ..runtime.core.layout import Shape, pieces_in
from ..runtime.core.machine import Program
from ..runtime.core.moves import Form, Move
from ..words.text import plain_text
from .ledger import Names
from .totals import Choice, Key

# An action's name, and that of one of its picks.
Pick = tuple[str, str]
_PLAIN = Shape("number"), Shape("word"), Shape("truth")


def _own_picks(form: Form) -> list[Pick]:
    return [(form.action, name) for name, shape in form.picks.items() if shape.kind == "piece"]


def picks_of(forms: Iterable[Form]) -> list[Pick]:
    return list(dict.fromkeys(pick for form in forms for pick in _own_picks(form)))


def pick_name(action: str, pick: str, label: str, picks: Sequence[Pick]) -> str:
    is_only_pick = [name for name, _ in picks].count(action) == 1
    which = "" if is_only_pick else f" ({spoken(pick)})"
    return f"{spoken(action)}{which}: {label}"


def choice_name(key: Key, picks: Sequence[Pick]) -> str:
    """Of one of the keys that `note_choice` counts."""
    if key[0] == "value":
        return f"{spoken(key[1])} with {spoken(key[2])} {plain_text(key[3])}"
    return spoken(key[1]) if key[0] == "action" else pick_name(key[1], key[2], key[3], picks)


def number_uses(program: Program, followed: Sequence[int]) -> tuple[Names, dict[Key, int]]:
    """Each one's place in a ledger. Where cards have only one use, they are counted just once."""
    pieces, picks = program.layout.pieces, picks_of(program.forms)
    labels = list(dict.fromkeys(piece.label for piece in pieces))
    offsets = {pick: len(labels) * n if len(picks) > 1 else 0 for n, pick in enumerate(picks, 1)}
    places: dict[Key, int] = {("card", label): place for place, label in enumerate(labels)}
    for pick, offset in offsets.items():
        places |= {("pick", *pick, label): place for place, label in enumerate(labels, offset)}
    actions = dict.fromkeys(form.action for form in program.forms)
    first = max(places.values(), default=-1) + 1
    places |= {("action", action): place for place, action in enumerate(actions, first)}

    def counted_picks(form: Form) -> list[tuple[int, bool, int]]:
        own = zip(form.piece_picks, _own_picks(form), strict=True)
        return [(place, several, offsets[pick]) for (place, several), pick in own]

    names = Names(
        [places["action", form.action] for form in program.forms],
        [places["card", piece.label] for piece in pieces],
        list(map(counted_picks, program.forms)),
        first + len(actions),
        followed,
        False,
    )
    return names, places


def note_choice(choices: dict[Key, Choice], legal: Sequence[Move], move: Move) -> None:
    ways, taken = Counter(key for other in legal for key in _uses(other)), _uses(move)
    for key, count in ways.items():
        if (chance := count / len(legal)) < 1:
            choice = choices.setdefault(key, Choice())
            choice.chances += 1
            choice.taken += key in taken
            choice.by_luck += chance
            choice.variance += chance * (1 - chance)


def _uses(move: Move) -> dict[Key, None]:
    found: dict[Key, None] = {("action", move.action): None}
    for (pick, shape), value in zip(move.form.picks.items(), move[1:], strict=True):
        if shape in _PLAIN and isinstance(value, int | str):
            found["value", move.action, pick, value] = None
        for piece in pieces_in(value, shape.depth) if shape.kind == "piece" else ():
            # A die is chosen for what it shows, which its label does not say.
            if not (info := move.form.layout.pieces[piece]).sides:
                found["pick", move.action, pick, info.label] = None
    return found
