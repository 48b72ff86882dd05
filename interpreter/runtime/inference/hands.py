"""What one seat has worked out about the unknown pieces of a hand.

When a piece is shown from a hand, nobody else can tell which of its unknown pieces that was. So
each keeps its entry, and a new deal says again which was which.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.layout import Layout


class Entry(NamedTuple):
    """An unknown piece that came to the hand."""

    back: str
    # The kinds of piece that it is not, each as the first of the identical ones.
    barred: frozenset[int] = frozenset()


class Learnt(NamedTuple):
    """A kind of piece that turned out to be one of these entries."""

    kind: int
    entries: tuple[int, ...]


class Need(NamedTuple):
    """One of these entries is of one of these kinds, though not as any that was learnt earlier."""

    kinds: frozenset[int]
    entries: tuple[int, ...]
    learnt_before: int


class Hand(NamedTuple):
    entries: tuple[Entry, ...] = ()
    learnt: tuple[Learnt, ...] = ()
    needs: tuple[Need, ...] = ()
    # Whether any evidence has narrowed it.
    is_narrowed: bool = False

    @property
    def unknown(self) -> int:
        return len(self.entries) - len(self.learnt)

    def with_entries(self, backs: Iterable[str]) -> "Hand":
        return self._replace(entries=(*self.entries, *map(Entry, backs)))

    def with_learnt(self, layout: Layout, kind: int) -> "Hand":
        back = layout.pieces[kind].back
        fitting = [n for n, e in enumerate(self.entries) if e.back == back and kind not in e.barred]
        return self._replace(learnt=(*self.learnt, Learnt(kind, tuple(fitting))))

    def barring(self, kinds: Iterable[int], numbers: Sequence[int]) -> "Hand":
        entries, kinds = list(self.entries), frozenset(kinds)
        # Most entries are alike, and can go on sharing one set.
        barred = {e: Entry(e.back, e.barred | kinds) for e in {entries[n] for n in numbers}}
        for number in numbers:
            entries[number] = barred[self.entries[number]]
        return self._replace(entries=tuple(entries))

    def after_a_loss(self, backs: Iterable[str], forgotten: Iterable[int]) -> "Hand":
        """A piece has left unseen, so only what held for all of them still holds."""
        barred = [entry.barred for entry in self.entries] or [frozenset()]
        common = frozenset.intersection(*barred).difference(forgotten)
        return Hand(tuple(Entry(back, common) for back in backs), is_narrowed=self.is_narrowed)
