"""The options and attributes that may be changed, and how large a change is."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ...game import Game
from ...source.base.document import Atom, spelt

# For each knob, the index of its value.
Setting: TypeAlias = tuple[int, ...]
# Gives the game with these values, as `--set` takes them. Raises RulesError.
Loader: TypeAlias = Callable[[Mapping[str, str]], Game]
# What it counts for to change a value at all, and to move it across its whole range. A miss of a
# goal by its whole tolerance counts for 1.
_A_CHANGE, _ACROSS = 0.15, 0.3


class Knob(NamedTuple):
    name: str
    values: list[str]
    # Its value in the game as it stands, which need not be among those.
    own: str
    # If all are numbers: where each lies, with the lowest at 0 and the highest at 1; and the own.
    places: list[float]
    own_place: float
    # If it is an attribute, the component and the name of its piece.
    piece: tuple[str, str] | None

    @property
    def nearest(self) -> int:
        """The index of the value that changes it least."""
        return min(range(len(self.values)), key=self.change)

    def change(self, index: int) -> float:
        if not self.places:
            return (_A_CHANGE + _ACROSS / 2) * (self.values[index] != self.own)
        distance = abs(self.places[index] - self.own_place)
        return _A_CHANGE + _ACROSS * distance if distance > 1e-12 else 0


def knob_of(name: str, values: Sequence[str], base: Game, load: Loader) -> Knob:
    """Raises RulesError if the game has no such thing, or it cannot take one of the values."""
    numbers = [_number(value) for value in values]
    ordered = sorted({n: v for n, v in zip(numbers, values, strict=True) if n is not None}.items())
    is_ordered = None not in numbers
    tried = [ordered[0][1], ordered[-1][1]] if is_ordered else values
    games, piece = [load({name: value}) for value in tried], None
    own: Atom | object = base.options.get(name)
    for changed in (own for own in games[0].merged.piece_settings if own.name == name):
        piece = changed.component, changed.piece
        faces = {(c.name, face.name): face for c in base.rules.components for face in c.faces}
        own = (faces[piece].attributes | {"count": faces[piece].count}).get(changed.attribute)
    text = spelt(own) if isinstance(own, str | int | float) else "nothing"
    if not is_ordered:
        # As the game reads them, so that 'yes' is seen to be the same as its own 'true'.
        read = [spelt((game.options | game.settings)[name]) for game in games]
        return Knob(name, list(dict.fromkeys(read)), text, [], 0, piece)
    low, span = ordered[0][0], ordered[-1][0] - ordered[0][0] or 1
    places, own_number = [(number - low) / span for number, _ in ordered], _number(text)
    own_place = -1 if own_number is None else (own_number - low) / span
    return Knob(name, [value for _, value in ordered], text, places, own_place, piece)


def _number(text: str) -> float | None:
    return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None


def changes_of(knobs: Sequence[Knob], setting: Setting) -> dict[str, str]:
    """As `--set` takes them."""
    pairs = zip(knobs, setting, strict=True)
    return {knob.name: knob.values[index] for knob, index in pairs if knob.change(index)}
