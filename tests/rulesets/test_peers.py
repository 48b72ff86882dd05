"""Five games against independent engines, and against scoring that is written out by hand."""

import random
import re
import warnings
from collections import Counter
from itertools import combinations_with_replacement, product

import pokerkit
import pyspiel
import pytest
from cribbage_scorer import cribbage_scorer

import interpreter
from interpreter.runtime.core.chance import Script

from ..helpers import trials, zone
from .test_open_spiel import rank_and_suit

pytestmark = pytest.mark.peer

SHADES = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


def with_top_cards(game, players, names, *outcomes):
    return game.start_watched(players, 0, Script(0, [{"shuffle": names}, *outcomes]))


def value_of(state, name, owner=None):
    (info,) = [v for v in state.layout.variables if (v.name, v.owner) == (name, owner)]
    return state.slots[info.slot]


def hanabi_words(move, actor, players):
    if move.action in ("fire", "throw_away"):
        return f"({'Play' if move.action == 'fire' else 'Discard'} {move[1][1]})"
    friend, which = (move[1] - actor) % players, move[2]
    about = f"color {which[0].upper()}" if move.action == "hint_colour" else f"rank {which}"
    return f"(Reveal player +{friend} {about})"


def what_hints_allow(peer):
    """For the player to move, as the peer prints it: the colours and the ranks of each card."""
    own = peer.observation_string(peer.current_player()).split("Cur player\n")[1].split("-----")[0]
    return [
        {f"{SHADES[colour]}_{rank}" for colour in colours for rank in ranks}
        for colours, ranks in re.findall(r"\|\| ..\|([A-Z]+)(\d+)", own)
    ]


@pytest.mark.sampled(2)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_fireworks_against_open_spiel(players):
    """Seats mostly avoid mistakes, by looking, so that games reach the end of the deck."""
    game, rng, endings = interpreter.load("fireworks"), random.Random(players), Counter()
    peer_game = pyspiel.load_game("hanabi", {"players": players})
    for number in range(60):
        deck = [piece.name for piece in game.program(players).layout.pieces]
        rng.shuffle(deck)
        state, peer = with_top_cards(game, players, deck), peer_game.new_initial_state()
        to_deal, care = iter(deck), rng.choice([0.7, 0.97, 1])
        while not peer.is_terminal():
            theirs = {peer.action_to_string(a): a for a in peer.legal_actions()}
            if peer.is_chance_node():
                name = next(to_deal)
                peer.apply_action(theirs[f"(Deal {name[0].upper()}{name[-1]})"])
                continue
            ours = {hanabi_words(move, state.actor, players): move for move in state.moves()}
            assert (state.actor, ours.keys()) == (peer.current_player(), theirs.keys())
            if number < 10:
                hand = zone(state.view(state.actor), f"p{state.actor + 1}.hand")
                assert [set(p.get("could_be", deck)) for p in hand] == what_hints_allow(peer)
            fired = dict(re.findall(r"([A-Z])(\d)", str(peer).split("\n")[2]))
            held = re.findall(r"([A-Z])(\d) \|\|", str(peer).split("Cur player")[1].split("--")[0])
            good = [f"(Play {n})" for n, (c, r) in enumerate(held) if int(r) == int(fired[c]) + 1]
            safe = good or [words for words in ours if "Play" not in words]
            chosen = rng.choice(safe if rng.random() < care else list(ours))
            state.play(ours[chosen])
            peer.apply_action(theirs[chosen])
        assert state.over
        assert state.scores == peer.returns()
        endings[min(state.scores[0], 1) + (state.scores[0] == 25)] += 1
    assert endings[0] >= 5
    assert endings[1] >= 20


class GinTable:
    """OpenSpiel's game, which asks for each meld, led by the moves of ours."""

    def __init__(self, deck):
        self.peer, self.deck = pyspiel.load_game("gin_rummy").new_initial_state(), iter(deck)
        self.utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
        self.deal()

    def number(self, name):
        return self.utils.card_int(rank_and_suit(name)[0] + rank_and_suit(name)[1].lower())

    def deal(self):
        while self.peer.is_chance_node():
            self.peer.apply_action(self.number(next(self.deck)))

    def play(self, *actions):
        for action in actions:
            assert action in self.peer.legal_actions()
            self.peer.apply_action(action)
            self.deal()

    def lay(self, melds):
        """It knows no run of more than five."""
        for meld in melds:
            while meld:
                size = len(meld) if len(meld) <= 5 else 3
                self.play(pyspiel.gin_rummy.MELD_ACTION_BASE + self.utils.meld_to_int(meld[:size]))
                meld = meld[size:]
        self.play(pyspiel.gin_rummy.PASS_ACTION)

    def cards(self, state, key):
        (number,) = [n for n, info in enumerate(state.layout.zones) if info.key == key]
        return [self.number(state.layout.pieces[piece].name) for piece in state.zones[number]]


def play_gin(game, rng):
    """Gives how the hand ended."""
    gin, deck = pyspiel.gin_rummy, [piece.name for piece in game.program(2).layout.pieces]
    rng.shuffle(deck)
    table, state = GinTable(deck), with_top_cards(game, 2, deck, {"lot": "p2"})
    peer, skill, takes = table.peer, rng.choice([0.2, 0.9, 1, 1]), 0
    simple = {"draw_from_deck": gin.DRAW_STOCK_ACTION, "take_discard": gin.DRAW_UPCARD_ACTION}
    simple |= {"decline": gin.PASS_ACTION, "pass": gin.PASS_ACTION, "take": gin.KNOCK_ACTION}

    def action_of(move):
        if move.action == "knock":
            return gin.KNOCK_ACTION
        return simple.get(move.action) or table.number(move.picks["card"])

    def deadwood_after(move):
        hand = table.cards(state, f"p{state.actor + 1}.hand")
        if move.action == "take_discard":
            return table.utils.min_deadwood([*hand, table.cards(state, "discard")[-1]]) + 3
        if move.action in ("throw_away", "knock"):
            hand.remove(table.number(move.picks["card"]))
        return table.utils.min_deadwood(hand) - (move.action == "knock" and rng.random() < 0.5)

    while not state.over:
        moves, hand = list(state.moves()), table.cards(state, f"p{state.actor + 1}.hand")
        assert state.actor == peer.current_player()
        assert set(map(action_of, moves)) == set(peer.legal_actions())
        if knocks := {table.number(m.picks["card"]) for m in moves if m.action == "knock"}:
            assert knocks == set(peer.child(gin.KNOCK_ACTION).legal_actions())
        elif len(hand) == 10 and len(state.history) < 30:
            (shown,) = state.view(state.actor)["shown"]
            assert shown["value"] == table.utils.min_deadwood(hand)
        # OpenSpiel ends a hand in which the discard is taken too often, or put back twice running.
        last = state.history[-1] if state.history else None
        back = table.number(last.picks.get("card") or "2_of_clubs") if last else None
        moves = [m for m in moves if takes < 25 or m.action != "take_discard"]
        if last and last.action == "take_discard":
            back = table.number(state.layout.pieces[value_of(state, "just_taken")].name)
            moves = [m for m in moves if m.action != "throw_away" or action_of(m) != back]
        rng.shuffle(moves)
        move = min(moves, key=deadwood_after) if rng.random() < skill else moves[0]
        takes += move.action == "take_discard"
        knocker = state.actor
        state.play(move)
        table.play(action_of(move))
        if move.action == "take":
            ours = {table.number(knock.picks["card"]): knock for knock in state.moves()}
            assert ours.keys() == set(peer.legal_actions())
            state.play(move := ours[min(ours)])
        if move.action == "knock":
            return finish_gin(table, state, move, knocker, rng)
    table.play(*peer.legal_actions())  # it asks for a pass at the end of the deck
    assert (peer.is_terminal(), peer.returns(), state.scores) == (True, [0, 0], [0, 0])
    return "no knock"


def finish_gin(table, state, knock, knocker, rng):
    gin, layoffs = pyspiel.gin_rummy, 0
    table.play(table.number(knock.picks["card"]))
    while not state.over and state.moves()[0].action == "lay_down":
        state.play(state.moves()[-(len(state.history) % 2)])
    table.lay([sorted(meld) for n in range(1, 4) if (meld := table.cards(state, f"meld {n}"))])
    while True:
        ours = {table.number(m.picks["card"]): m for m in state.moves() if m.action == "lay_off"}
        theirs = {action for action in table.peer.legal_actions() if action < 52}
        # It loses track of a run that has been lengthened twice, and allows no third card there.
        assert ours.keys() == theirs or layoffs >= 2
        ours = {number: move for number, move in ours.items() if number in theirs}
        if not ours or rng.random() < 0.1:
            break
        number = rng.choice(list(ours))
        state.play(ours[number])
        table.play(number)
        layoffs += 1
    if not state.over:
        state.play(state.moves()[-1])
    if state.scores[knocker] < 25 or table.cards(state, f"p{knocker + 1}.hand"):
        table.play(gin.PASS_ACTION)
    table.lay(table.utils.best_meld_group(table.cards(state, f"p{2 - knocker}.hand")))
    assert state.over
    assert state.scores[0] - state.scores[1] == table.peer.returns()[0]
    sources = [name for seat in state.view(0)["seats"] for name, n in seat["points"].items() if n]
    return f"{sources[0]}{' with layoffs' * bool(layoffs)}" if sources else "level"


def test_gin_rummy_against_open_spiel():
    options = {"throw_back": True, "last_chance": True, "tie_undercuts": False}
    game = interpreter.load("gin-rummy", options=options)
    rng = random.Random(1)
    endings = Counter(play_gin(game, rng) for _ in range(trials(60, 300)))
    assert endings.pop("level", 0) >= trials(0, 1)
    assert len(endings) >= trials(4, 6)
    assert min(endings.values()) >= trials(1, 3)


def poker_table(stacks):
    automatic = [a for a in pokerkit.Automation if "DEALING" not in a.name and "BURN" not in a.name]
    return pokerkit.NoLimitTexasHoldem.create_state(
        automatic, True, 0, (1, 2), 2, stacks, len(stacks)
    )


def stacks_in_play(peer):
    return [stack for stack, is_in in zip(peer.stacks, peer.statuses, strict=True) if is_in]


def play_holdem(game, rng):
    """The dealer sits last in both. Gives the number of pots."""
    players = rng.randint(2, 9)
    stacks = [rng.choice([rng.randint(1, 12), rng.randint(3, 60)]) for _ in range(players)]
    program = game.program(players)
    for info in (info for info in program.layout.variables if info.name == "chips"):
        program.slots[info.slot] = stacks[info.owner]
    deck = [piece.name for piece in program.layout.pieces]
    # With few ranks, more hands are made and more pots are split.
    deck = deck if rng.random() < 0.5 else [name for name in deck if name[0] in "a2345jk"]
    rng.shuffle(deck)
    state, peer = with_top_cards(game, players, deck), poker_table(stacks)
    cards = iter(rank_and_suit(name)[0] + rank_and_suit(name)[1].lower() for name in deck)
    for seat in range(players):
        peer.deal_hole(next(cards) + next(cards), seat)
    while peer.status:
        if peer.can_burn_card("??"):
            peer.burn_card("??")
            peer.deal_board("".join(next(cards) for _ in range(peer.board_dealing_count)))
        elif not (peer.checking_or_calling_amount or sum(map(bool, stacks_in_play(peer))) > 1):
            peer.check_or_call()  # it asks for a check even when all the others are all in
        else:
            bet(state, peer, rng)
    assert state.over
    assert [value_of(state, "chips", seat) for seat in range(players)] == list(peer.stacks)
    return len({step.pot_index for step in peer.operations if hasattr(step, "pot_index")})


def bet(state, peer, rng):
    ours = {move.action: move for move in state.moves()}
    amounts = [move[1] for move in state.moves() if move.action == "raise"]
    assert state.actor == peer.actor_index
    assert ("fold" in ours, "check" in ours) == (
        peer.can_fold(),
        not peer.checking_or_calling_amount,
    )
    assert bool(amounts) == peer.can_complete_bet_or_raise_to()
    if amounts:
        least = peer.min_completion_betting_or_raising_to_amount
        assert (amounts[0], amounts[-1]) == (
            least,
            peer.max_completion_betting_or_raising_to_amount,
        )
    luck = rng.random()
    if amounts and luck < 0.3:
        amount = rng.choice([amounts[0], amounts[-1], rng.choice(amounts)])
        state.play(next(move for move in state.moves() if move[1:] == (amount,)))
        peer.complete_bet_or_raise_to(amount)
    elif "fold" in ours and luck > 0.8:
        state.play(ours["fold"])
        peer.fold()
    else:
        state.play(ours.get("call") or ours["check"])
        peer.check_or_call()


@pytest.mark.parametrize("seed", range(trials(1, 4)))
def test_holdem_against_pokerkit(seed):
    switches = ["short_bets_reopen", "short_blind_lowers", "odd_chips_to_one"]
    options = {"hands": 1, **dict.fromkeys(switches, True)}
    game, rng = interpreter.load("holdem", options=options), random.Random(seed)
    with warnings.catch_warnings(action="ignore"):
        pots = Counter(play_holdem(game, rng) for _ in range(trials(100, 500)))
    assert sum(hands for number, hands in pots.items() if number > 1) > 0.3 * pots.total()


def yacht_scores(dice):
    counts, total = sorted(Counter(dice).values()), sum(dice)
    commonest = Counter(dice).most_common(1)[0][0]
    numbers = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    return {name: face * dice.count(face) for face, name in enumerate(numbers, 1)} | {
        "full_house": total if counts == [2, 3] else 0,
        "four_of_a_kind": 4 * commonest if counts[-1] >= 4 else 0,
        "little_straight": 30 if set(dice) == {1, 2, 3, 4, 5} else 0,
        "big_straight": 30 if set(dice) == {2, 3, 4, 5, 6} else 0,
        "choice": total,
        "yacht": 50 if counts == [5] else 0,
    }


def test_yacht_shows_and_pays_the_right_score_for_every_roll():
    game = interpreter.load("yacht")
    for number, dice in list(enumerate(product(range(1, 7), repeat=5)))[:: trials(5, 1)]:
        state = game.start_watched(1, 0, Script(0, [{"roll": face} for face in dice]))
        shown = {
            box["name"]: box["now"]["pays"]["value"] for box in zone(state.view(0), "p1.sheet")
        }
        assert shown == yacht_scores(dice)
        box = [move for move in state.moves() if move.action == "fill_in"][number % 12]
        state.play(box)
        assert state.scores == [shown[box.picks["box"]]]


CRIBBAGE_RANKS = ["ace", *range(2, 11), "jack", "queen", "king"]
CRIBBAGE_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SHOW_ALONE = """
play:
  - shuffle: deck
  - {draw: 1, from: deck, to: starter}
  - {draw: 4, from: deck, to: table}
  - {for: player, in: "[seat(1)]", do: count_up(table)}
  - {move: table, to: crib}
  - {for: player, in: "[seat(2)]", do: count_up(crib)}
"""


def cribbage_shows(rng):
    """Every five ranks that the pack allows. Where they can be, many are flushes or nearly."""
    for ranks in combinations_with_replacement(range(1, 14), 5):
        counts = Counter(ranks)
        if len(counts) > 1:
            cards = [(rank, suit) for rank, n in counts.items() for suit in rng.sample("CDHS", n)]
            rng.shuffle(cards)
            if len(counts) == 5 and rng.random() < 0.6:
                cards = [(cards[0][0], rng.choice("CH")), *((rank, "H") for rank, _ in cards[1:])]
            yield cards


def test_cribbages_show_agrees_with_cribbage_scorer_in_hand_and_crib(variant):
    game, totals = interpreter.load(variant(SHOW_ALONE, "cribbage")), Counter()
    shows = list(cribbage_shows(random.Random(1)))
    assert len(shows) == 6175
    for starter, *hand in shows[:: trials(5, 1)]:
        names = [f"{CRIBBAGE_RANKS[r - 1]}_of_{CRIBBAGE_SUITS[s]}" for r, s in (starter, *hand)]
        scores = with_top_cards(game, 2, names).scores
        assert scores == [
            cribbage_scorer.show_calc_score(starter, hand, c)[0] for c in (False, True)
        ]
        totals[scores[0] - scores[1]] += 1
    assert set(totals) == {0, 4}


def test_cribbages_pegging_agrees_with_cribbage_scorer():
    game, rng, pegged = interpreter.load("cribbage"), random.Random(1), Counter()
    for seed in range(trials(6, 60)):
        state = game.start(2, seed)
        while not state.over:
            move, seat, before = rng.choice(state.moves()), state.actor, state.scores
            table = zone(state.view(None), "table")
            state.play(move)
            if move.action == "play_card" and len(zone(state.view(None), "table")) > len(table):
                names = [*(piece["name"] for piece in table), move.picks["card"]]
                ranks = [list(map(str, CRIBBAGE_RANKS)).index(n.split("_")[0]) + 1 for n in names]
                cards = [
                    (rank, name.split("_")[-1][0].upper())
                    for rank, name in zip(ranks, names, strict=True)
                ]
                points = cribbage_scorer.play_score_ongoing(cards)[1]
                assert state.scores[seat] - before[seat] == points or state.over
                pegged[points] += 1
    assert {0, 2, 3} <= set(pegged)
