"""Both first games as plain Python, written from the rulebooks and sharing no code with ours.

Each function plays one game, every move uniform among the legal ones, and gives each seat's
(score, tie-break).
"""

from itertools import combinations
from random import Random

Stats = tuple[int, int, int]  # speed, guns, treasure
SHIPS: list[Stats] = [(3, 1, 1), (2, 2, 1), (2, 1, 2), (1, 2, 2), (0, 3, 2), (1, 1, 3)]
TOKENS: list[Stats] = [(1, 0, 0), (2, 0, 0), (0, 1, 0), (0, 2, 0), (0, 0, 1), (0, 0, 2)]


def _ranked(totals: dict[int, int], rng: Random) -> list[int]:
    order: list[int] = []
    for total in sorted(set(totals.values()), reverse=True):
        level = [seat for seat in totals if totals[seat] == total]
        order += _ranked({s: rng.randint(1, 6) for s in level}, rng) if len(level) > 1 else level
    return order


def bitwa(players: int, rng: Random) -> list[tuple[int, int]]:
    seats = range(max(players, 3))
    ships, tokens = [SHIPS[:] for _ in seats], [TOKENS[:] for _ in seats]
    scores, chests = [0 for _ in seats], [0 for _ in seats]
    starter = _ranked({seat: rng.randint(1, 6) for seat in seats}, rng)[0]
    for _ in range(6):
        laid = {}
        for seat in [*seats[starter:], *seats[:starter]]:
            sizes = (0, 1, 2) if seat < players else (1,)
            loads = [load for size in sizes for load in combinations(tokens[seat], size)]
            ship, load = rng.choice([(ship, load) for ship in ships[seat] for load in loads])
            ships[seat].remove(ship)
            for token in load:
                tokens[seat].remove(token)
            laid[seat] = (ship, load)
        speeds = {seat: ship[0] + sum(t[0] for t in load) for seat, (ship, load) in laid.items()}
        starter = _ranked(speeds, rng)[0]
        strengths = {
            seat: rng.randint(1, 6) + ship[1] + sum(t[1] for t in load)
            for seat, (ship, load) in laid.items()
            if seat != starter
        }
        winner, *_, sunk = _ranked(strengths, rng)
        for seat, (ship, load) in laid.items():
            treasure = sum(token[2] for token in load)
            keeper = winner if seat == sunk else seat
            chests[keeper] += treasure
            scores[keeper] += treasure + (0 if seat == sunk else ship[2])
    return list(zip(scores, chests, strict=True))


Card = tuple[int, int]  # faction and value; an event has faction -1
TORNADO, ABBORDAGGIO, KRAKEN, CANNOCCHIALE = EVENTS = [(-1, number) for number in range(4)]


def _sums(field: list[Card], total: int, start: int = 0) -> list[list[Card]]:
    found = []
    for index in range(start, len(field)):
        card = field[index]
        if card[1] == total:
            found.append([card])
        elif card[1] < total:
            found += [[card, *rest] for rest in _sums(field, total - card[1], index + 1)]
    return found


def sette_mari(players: int, rng: Random) -> list[tuple[int, int]]:
    seats = range(players)
    factions = rng.sample(range(4), players)
    deck = [(faction, value) for faction in range(4) for value in range(1, 11)] + EVENTS * 2
    rng.shuffle(deck)
    dealer, holder = rng.randrange(players), None
    field: list[Card] = []
    recovered: list[list[Card]] = [[] for _ in seats]
    destroyed = [0 for _ in seats]
    while len(deck) >= players:
        share = len(deck) // players if len(deck) < 6 * players else 3
        hands = [[deck.pop() for _ in range(share)] for _ in seats]
        for turn in range(share * players):
            seat = (dealer + 1 + turn) % players
            moves = [
                (card, catch)
                for card in dict.fromkeys(hands[seat])
                for catch in (card[0] >= 0 and _sums(field, card[1])) or [[]]
            ]
            card, catch = rng.choice(moves)
            hands[seat].remove(card)
            had_ships = bool(field)
            if card == TORNADO:
                field = []
            elif card == ABBORDAGGIO and field:
                catch = [rng.choice(field)]
            elif card == KRAKEN:
                for other in seats:
                    if other != seat and recovered[other]:
                        field.append(min(recovered[other]))
                        recovered[other].remove(field[-1])
            elif card[0] >= 0:
                field.append(card)
                catch = catch and [card, *catch]
            for ship in catch:
                field.remove(ship)
                if ship[0] == factions[seat]:
                    recovered[seat].append(ship)
                else:
                    destroyed[seat] += 1
            if had_ships and not field:
                holder = seat
    return [
        (sum(value for _, value in recovered[seat]) + 10 * (seat == holder), destroyed[seat])
        for seat in seats
    ]
