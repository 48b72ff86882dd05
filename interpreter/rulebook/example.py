"""An example of play: a few turns of a real game, with every card shown."""

from collections import Counter
from random import Random
from typing import NamedTuple

from ..game import Game
from ..runtime.core import limits
from ..runtime.core.chance import Chance
from ..runtime.core.wording import Wording
from ..runtime.state import State
from ..source.base.problems import RulesError
from ..words.text import capital, listing, say
from .lines import Entry, Line
from .vocabulary import Vocabulary

_SEEDS, _DECISIONS, _MOST_LINES, _MOST_PIECES = 6, 40, 14, 14


class _Turn(NamedTuple):
    action: str
    seat: int
    # What the log says of the move, and of all that followed from it.
    lines: list[str]
    kinds: set[type]


class _Example:
    def __init__(self, game: Game, players: int, seed: int) -> None:
        self.game, self.players, self.seed = game, players, seed
        self.turns: list[_Turn] = []
        self.work = 0

    def _start(self) -> tuple[State, Random]:
        state = self.game.start_watched(self.players, self.seed, Chance(self.seed))
        return state, Random(self.seed)

    def play(self) -> None:
        state, random = self._start()
        log, referee = state.watch().history, state.layout.referee
        while state.actor is not None and len(self.turns) < _DECISIONS and self.work < limits.WORK:
            self.work += limits.WORK - state.work_left
            move, seat, events = random.choice(state.moves()), state.actor, len(log.events)
            state.play(move)
            lines = [line[referee] for line in log.lines(log.lines_before(events))]
            kinds = set(map(type, log.events[events:]))
            self.turns.append(_Turn(move.action, seat, list(filter(None, lines)), kinds))

    def span(self) -> range:
        """From the first of the commonest moves, until everyone has had a turn."""
        if not self.turns:
            return range(0)
        commonest, _ = Counter(turn.action for turn in self.turns).most_common(1)[0]
        first = end = next(n for n, turn in enumerate(self.turns) if turn.action == commonest)
        while first and self._is_one_turn(first - 1):
            first = end = first - 1
        while end < len(self.turns):
            shown = self.turns[first:end]
            is_enough = len({turn.seat for turn in shown}) == self.players and len(shown) > 2
            goes_on = bool(shown) and self._is_one_turn(end - 1)
            lines = sum(len(turn.lines) for turn in shown)
            if (is_enough and not goes_on) or lines >= _MOST_LINES:
                break
            end += 1
        return range(first, end)

    def _is_one_turn(self, index: int) -> bool:
        """Whether this move and the next belong together, as a draw and a discard do."""
        one, other = self.turns[index : index + 2]
        return one.seat == other.seat and one.action != other.action and self.players > 1

    def interest(self) -> tuple[int, int]:
        turns = [self.turns[index] for index in self.span()]
        kinds = {kind for turn in turns for kind in turn.kinds}
        return len(kinds) + len({turn.action for turn in turns}), sum(len(t.lines) for t in turns)

    def position(self, words: Vocabulary) -> list[Line]:
        """A line for the middle of the table, and one for each player who moves."""
        state, random = self._start()
        for _ in range(self.span().start):
            state.play(random.choice(state.moves()))
        view = state.view_for(state.layout.referee)
        movers = sorted({self.turns[index].seat for index in self.span()})
        facts: dict[int | None, list[str]] = {owner: [] for owner in (None, *movers)}
        for zone in view["zones"]:
            is_seen = words.zones[zone["name"]].seen_by != "nobody"
            is_news = is_seen and not _is_as_at_first(state, zone["key"])
            if zone["owner"] in facts and is_news and 0 < len(zone["pieces"]) <= _MOST_PIECES:
                labels = listing([piece["label"] for piece in zone["pieces"]])
                facts[zone["owner"]].append(f"{words.noun(zone['name'])}: {labels}")
        for variable in view["variables"]:
            is_news = variable["value"] not in (None, 0, []) and variable["value"] is not True
            if variable["owner"] in facts and is_news and not variable["quiet"]:
                noun = words.noun(variable["name"])
                facts[variable["owner"]].append(f"{noun}: {variable['text']}")
        owned = Wording(state.layout, state.names).owned
        told = ([f"{capital(owned(fact, owner))}." for fact in facts[owner]] for owner in facts)
        return [Line(" ".join(own)) for own in told if own]


def _is_as_at_first(state: State, key: str) -> bool:
    index = next(n for n, zone in enumerate(state.layout.zones) if zone.key == key)
    return sorted(state.zones[index]) == sorted(state.program.zones[index])


def example_of_play(words: Vocabulary, players: int) -> list[Entry]:
    """The liveliest of a few deals. Rules that fail in play have none: `validate` says why."""
    examples: list[_Example] = []
    try:
        while len(examples) < _SEEDS and sum(example.work for example in examples) < limits.WORK:
            examples.append(_Example(words.game, players, len(examples) + 1))
            examples[-1].play()
        best = max(examples, key=_Example.interest)
        lines = [line for index in best.span() for line in best.turns[index].lines]
        if not lines:
            return []
        position = best.position(words)
    except RulesError:
        return []
    ends = (".", "!", "?")
    moves = [Line(capital(line) + "." * (not line.endswith(ends))) for line in lines]
    return [
        Entry("", say("The moves are chosen at random, and every card is shown."), position),
        Entry(say("Then"), "", moves[: 2 * _MOST_LINES]),
    ]
