"""The games that OpenSpiel has too, set to be as alike as they can, and a fair race."""

import statistics
from collections.abc import Callable
from typing import NamedTuple

import interpreter


class Shared(NamedTuple):
    title: str
    name: str
    players: int
    options: dict[str, object]
    peer: str

    def load(self) -> interpreter.Game:
        return interpreter.load(self.name, options=self.options)


ONE_HAND: dict[str, object] = {"hands": 1}
HOLDEM = (
    "universal_poker(betting=nolimit,numPlayers=2,numRounds=4,blind=2 1,firstPlayer=2 1 1 1,"
    "numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,stack=100 100,"
    "bettingAbstraction=fullgame)"
)
SHARED = [
    Shared("Blackjack", "blackjack", 1, {"rounds": 1}, "blackjack"),
    Shared("Crazy Eights", "crazy-eights", 5, ONE_HAND, "crazy_eights"),
    Shared("Cribbage", "cribbage", 2, {}, "cribbage"),
    Shared("Euchre", "euchre", 4, ONE_HAND, "euchre(stick_the_dealer=false)"),
    Shared("Fireworks", "fireworks", 2, {}, "hanabi"),
    Shared("Gin rummy", "gin-rummy", 2, ONE_HAND, "gin_rummy"),
    Shared("Go Fish", "go-fish", 2, {}, "go_fish"),
    Shared("Goofspiel", "goofspiel", 2, {}, "turn_based_simultaneous_game(game=goofspiel())"),
    Shared("Hearts", "hearts", 4, {"hands": 1, "passing": False}, "hearts(pass_cards=false)"),
    Shared("Hold'em", "holdem", 2, ONE_HAND, HOLDEM),
    Shared("Klondike", "klondike", 1, {"cards_drawn": 3}, "solitaire"),
    Shared("Kuhn poker", "kuhn-poker", 2, {}, "kuhn_poker"),
    Shared("Leduc poker", "leduc-poker", 2, {}, "leduc_poker"),
    Shared("Liar's dice", "liars-dice", 2, {}, "liars_dice"),
    # OpenSpiel's would draw the size of the hand by chance.
    Shared("Oh Hell", "oh-hell", 4, {"single_hand": 7}, "oh_hell(players=4,num_tricks_fixed=7)"),
    Shared("Yacht", "yacht", 2, {}, "yacht"),
]
BY_TITLE = {game.title: game for game in SHARED}


class Race(NamedTuple):
    """Medians over its rounds: how many things each side does in a second, and the ratio."""

    ours: float
    peers: float
    ratio: float

    def __str__(self) -> str:
        return f"{self.ours:12,.0f}/s  {self.peers:12,.0f}/s  {self.ratio:6.2f}×"


def race(ours: Callable[[], float], peer: Callable[[], float], rounds: int = 15) -> Race:
    """Each says how many seconds one thing takes. Short turns keep a busy machine fair."""
    times = [(ours(), peer()) for _ in range(rounds)]
    our_time, peer_time = (statistics.median(side) for side in zip(*times, strict=True))
    return Race(1 / our_time, 1 / peer_time, statistics.median(b / a for a, b in times))
