"""A seat is given only what it may know.

The main test builds a second game in which two pieces have changed places. Which pieces a seat
cannot know is worked out here from the steps that show pieces, not by the code under test.
"""

import json
from itertools import combinations
from random import Random

import pytest

import interpreter
from interpreter.checks.validate import validate
from interpreter.runtime.core import events
from interpreter.runtime.core.chance import Chance, Script
from interpreter.runtime.knowledge.observer import Observer

from ..helpers import RULESETS, loaded, names_in, play, played, positions, tiny_game, trials

WITHOUT_HIDDEN_PIECES = ("liars-dice", "yacht", "upper-bonus")


@pytest.fixture
def shown(monkeypatch):
    """Since the last shuffle: its pieces, the moves made before it, and who was shown what."""
    record = {"shuffled": None, "moves": 0, "to": {}}

    def note(pieces, audience):
        for piece in pieces:
            record["to"][piece] = record["to"].get(piece, 0) | audience

    real = Observer.notify

    def spy(observer, machine, event):
        zones = machine.layout.zones
        match event:
            case events.Moved():
                note(event.pieces, -1 if event.openly else zones[event.target].sees)
            case events.PiecesSwapped(pieces=(a, b)):
                note([a, b], zones[machine.at[a]].sees | zones[machine.at[b]].sees)
            case events.Revealed():
                note(event.pieces, machine.layout.mask(event.seats))
            case events.Turned() | events.Hinted():
                note(event.pieces, -1)
            case events.Shuffled():
                pieces = machine.zones[event.zone][:]
                record.update(shuffled=pieces, moves=len(machine.history), to={})
        real(observer, machine, event)

    monkeypatch.setattr(Observer, "notify", spy)
    return record


def course(state):
    return state.actor, [len(zone) for zone in state.zones]


class Swapping(Chance):
    """The seed's own chance, but after so many shuffles two pieces change places."""

    __slots__ = ("left", "swap")

    def __init__(self, seed, shuffles, swap):
        super().__init__(seed)
        self.left, self.swap = shuffles, swap

    def copy(self):
        twin = super().copy()
        twin.left, twin.swap = self.left, self.swap
        return twin

    def shuffle(self, pieces, name):
        super().shuffle(pieces, name)
        self.left -= 1
        if self.left == 0 and self.swap.keys() <= set(pieces):
            pieces[:] = [self.swap.get(piece, piece) for piece in pieces]


def swapped_game(game, original, courses, since, a, b):
    """The same game with a and b exchanged from move `since`, or None if it then runs otherwise."""
    layout, swap = original.layout, {a: b, b: a}
    shuffles = sum("shuffle" in outcome for outcome in original.watch().outcomes)
    chance = Swapping(original.seed, shuffles, swap)
    state = game.start_watched(layout.players, original.seed, chance)

    def gist(move, swap):
        return move.action, [
            sorted(swap.get(piece, piece) for piece in (value if shape.depth else [value]))
            if shape.kind == "piece"
            else value
            for _, shape, value in move.chosen()
        ]

    for number, move in enumerate(original.history):
        wanted = gist(move, swap if number >= since else {})
        same = [other for other in state.moves() if gist(other, {}) == wanted]
        if not same or course(state) != courses[number]:
            return None
        state.play(same[0])
    return state if course(state) == courses[-1] else None


def lookalikes(name, shown):
    """Pairs of states that a seat cannot tell apart, each with that seat."""
    game, rng = loaded(name), Random(name)
    for seed in range(14):
        players = rng.choice(game.player_counts[:3])
        seat = rng.randrange(players)
        shown.update(shuffled=None, moves=0, to={})
        state, courses = game.start_watched(players, seed, Chance(seed)), []
        start, infos = state.program.at, state.layout.pieces
        for _ in positions(state, seed, most=rng.choice([1, 2, 5, 9, 20, 45, 80])):
            courses.append(course(state))
            for piece, zone in enumerate(state.at):
                shown["to"][piece] = shown["to"].get(piece, 0) | state.layout.zones[zone].sees
        since, dealt = shown["moves"], shown["shuffled"] or []
        unseen = [
            piece
            for piece, info in enumerate(infos)
            if not shown["to"][piece] >> seat & 1
            and (piece in dealt or info.owner in range(players))
        ]
        pairs = [
            (a, b)
            for a, b in combinations(unseen, 2)
            if start[a] == start[b] and infos[a].back == infos[b].back and infos[a] != infos[b]
        ]
        for a, b in rng.sample(pairs, min(len(pairs), 4)):
            if not state.over and (other := swapped_game(game, state, courses, since, a, b)):
                yield seat, state, other


def whole(state):
    return state.zones, state.view_for(state.layout.referee), state.moves(), state.sealed


# These are slow to test, and hide and show just what their base games do.
LIKE_THEIR_BASE = {"long-voyage", "there-and-back", "last-rites", "oklahoma", "pot-limit"}


@pytest.mark.sampled(5)
@pytest.mark.parametrize("name", sorted({*RULESETS} - {*WITHOUT_HIDDEN_PIECES} - LIKE_THEIR_BASE))
def test_swapping_unknown_pieces_changes_neither_view_nor_log_nor_resample(name, shown):
    different = 0
    for seat, state, other in lookalikes(name, shown):
        different += state.zones != other.zones or state.sealed != other.sealed
        assert other.view(seat) == state.view(seat)
        assert other.view(None) == state.view(None)
        ours, theirs = state.resample(seat, 1), other.resample(seat, 1)
        assert whole(ours) == whole(theirs)
        assert whole(played(ours, most=30)) == whole(played(theirs, most=30))
        if different == trials(6, None):
            break
    assert different >= 3


def test_hidden_dice_change_neither_view_nor_resample():
    game = loaded("liars-dice")
    low, high = (
        play(game.start_watched(2, 0, Script(0, [{"roll": 3}, {"roll": face}])), "bid 1 × 3")
        for face in (1, 5)
    )
    assert low.view(0) == high.view(0)
    assert low.view(1) != high.view(1)
    assert whole(low.resample(0, 9)) == whole(high.resample(0, 9))


def test_a_secret_choice_is_hidden_until_everyone_has_chosen():
    low, high = (play(loaded("goofspiel").start(2, 1), f"bid {card}♠") for card in (1, 13))
    assert low.view(1) == high.view(1)
    assert "Player 1: bid 13♠" in play(high, "bid 2♠").view(1)["log"]


HIDE = "actions: {hide: {pick: {card: hand}, do: {move: card, to: sleeve}}, wait: {}}"
TAKE_TWO = "{draw: 2, from: deck, to: table}, {move: table, to: seat(1).hand}"


def start(write, steps, declarations=HIDE):
    return interpreter.load(write("tiny.yaml", tiny_game(steps, declarations))).start(seed=1)


def test_a_card_seen_going_into_a_hand_stays_known_until_a_hidden_choice(write):
    state = start(write, f"[{TAKE_TWO}, {{ask: hide, who: seat(1)}}, {{turns: wait}}]")
    assert names_in(state.view(1), "p1.hand") == ["c1", "c2"]
    view = play(state, "hide c2").view(1)
    assert names_in(view, "p1.hand") == names_in(view, "p1.sleeve") == [None]
    assert view["log"][-1] == "1 hidden card goes from Player 1's hand to Player 1's sleeve"
    sleeves = {names_in(state.resample(1, seed).view(0), "p1.sleeve")[0] for seed in range(30)}
    assert sleeves == {"c1", "c2"}


def test_a_shuffle_ends_what_was_known(write):
    steps = (
        "[{draw: 1, from: deck, to: table}, {move: table, to: deck}, "
        "{turns: wait}, {shuffle: deck}]"
    )
    state = start(write, steps)
    assert names_in(state.view(0), "deck")[-1] == "c1"
    assert names_in(played(state).view(0), "deck") == [None] * 6


def test_a_message_withholds_what_a_listener_cannot_see(write):
    state = start(
        write, '[{deal: 1, from: deck, to: hand}, {say: "It is {sum(seat(1).hand by value)}"}]'
    )
    assert [state.view(seat)["log"][-1] for seat in (0, 1)] == ["It is 1", "It is (hidden)"]


@pytest.mark.parametrize(
    "steps",
    [
        "{let: {n: top(deck).value}}, {let: {m: n + 1}}, {say: '{m}'}",
        "tell(top(deck).value)",
        "{for: n, in: deck.value, do: {say: '{n}'}}",
        "{say: '{first(cards).holder}'}",
        "{say: '{first(cards) in seat(1).hand}'}",
        "{set: {shown: top(deck).value}}",
        "{rank: players, by: sum(hand by value), as: order}",
        "{lot: deck.value, as: n}",
    ],
)
def test_a_secret_is_traced_to_wherever_it_would_be_shown(write, steps):
    declarations = "variables: {shown: 0}\nphases: {tell(n): [{say: '{n}'}]}"

    def leaks(before):
        text = tiny_game(
            f"[{{shuffle: deck}}, {{deal: 1, from: deck, to: hand}}, {before}{steps}]", declarations
        )
        return [
            p.place.line for p in validate(write("tiny.yaml", text)).problems if p.code == "leak"
        ]

    assert len(leaks("")) == 1
    assert leaks("{reveal: cards}, ") == []
    if "say" in steps:
        state = start(write, f"[{{deal: 1, from: deck, to: hand}}, {steps}]", declarations)
        assert state.view(1)["log"][-1] == "(hidden)"


def test_openly_gives_a_secret_away_on_purpose(write):
    state = start(write, "[{say: 'Next: {top(deck).value}', openly: true}]")
    assert state.view(1)["log"] == ["Next: 1"]


def test_a_score_that_rests_on_hidden_cards_is_shown_only_at_the_end(write):
    state = start(write, "[{deal: 1, from: deck, to: hand}, {turns: wait}]")
    assert [seat["score"] for seat in state.view(0)["seats"]] == [0, 0]
    assert [seat["score"] for seat in played(state).view(0)["seats"]] == [1, 2]


def test_a_hidden_variable_is_kept_from_others_and_drawn_afresh(write):
    declarations = (
        "variables: {guess: {each: player, seen_by: owner, one_of: 1..3}}\n"
        "actions: {think: {secret: true, pick: {number: 1..3}, do: {set: {guess: number}}}}"
    )
    low, high = (play(start(write, "{turns: think}", declarations), f"think {n}") for n in (1, 3))
    assert low.view(1) == high.view(1)
    guesses = {high.resample(1, seed).view(0)["variables"][0]["value"] for seed in range(40)}
    assert guesses == {1, 2, 3}


def test_a_variable_keeps_a_piece_that_was_seen_and_redeals_one_that_was_not(write):
    steps = (
        "[{draw: 1, from: deck, to: table}, {set: {seen: top(table)}}, {move: table, to: deck}, "
        "{shuffle: deck}, {set: {unseen: top(deck)}}, {turns: wait}]"
    )
    state = start(
        write, steps, HIDE + "\nvariables: {seen: {holds: piece}, unseen: {holds: piece}}"
    )
    assert [variable["value"] for variable in state.view(0)["variables"]] == ["c1", None]
    for seed in range(20):
        view = state.resample(0, seed).view_for(state.layout.referee)
        assert [v["value"] for v in view["variables"]] == ["c1", names_in(view, "deck")[-1]]


@pytest.mark.parametrize("name", ["hearts", "fireworks", "deck-builder"])
def test_changing_a_view_changes_no_later_one(name):
    def spoil(part):
        for inner in list(part.values() if isinstance(part, dict) else part):
            if isinstance(inner, dict | list):
                spoil(inner)
        part.clear()

    state = played(loaded(name).start(seed=1), most=12)
    before = json.dumps(state.view(0))
    spoil(state.view(0))
    assert json.dumps(state.view(0)) == before
