"""Checks that both engines train, play and search alike with a learned player."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from interpreter import State, Turn
from interpreter.analysis.ledger import LEARNED_GAMES
from interpreter.analysis.trials.trading import TRADES, Market
from interpreter.analysis.uses import number_uses
from interpreter.bots.halving import GUIDED_SEARCH, Budget
from interpreter.bots.learning.guidance import Advice
from interpreter.bots.learning.hindsight import Hindsight
from interpreter.bots.learning.matches import AT_RANDOM, MATCH, Way
from interpreter.bots.learning.plans import Plan
from interpreter.bots.learning.player import CONSIDER
from interpreter.bots.learning.self_play import LESSON, Lesson
from interpreter.bots.learning.training import Recipe, train
from interpreter.bots.random_games import LEARNED_CHOICES
from interpreter.bots.techniques import Techniques
from interpreter.bots.turn import imagine
from interpreter.runtime.core.chance import Chance, digits_of
from interpreter.runtime.core.limits import DECISIONS
from interpreter.runtime.core.vectors import Vectors, count_rows, new_vectors

from .both import on_both_engines


def check_learning(program, seed, plays_whole_games=True):
    model, random = train(program, Recipe(0.004, seed), 1), Random(seed)
    lesson = Lesson(seed, 8_000, 0.01, 0.1, 1.0, 12, 1.0, seed % 2 == 1)
    squares = new_vectors(count_rows(model.weights))
    pupil = replace(model, keys=model.keys[:], weights=Vectors(model.weights))
    on_both_engines(program, LESSON, pupil, squares, lesson, [model] * (seed % 3 == 2))
    if plays_whole_games:
        learners = [0, *[-1] * (program.layout.players - 1)]
        games = number_uses(program, [])[0], digits_of(seed), 0, 1
        on_both_engines(program, LEARNED_GAMES, *games, [model], learners, DECISIONS)
        on_both_engines(program, LEARNED_CHOICES, digits_of(seed), 1, [model], learners, DECISIONS)
        _check_experiments(program, model, seed)
    state = State(program, seed, Chance(seed), program.layout.names, True)
    while not state.over and len(state.history) < 6:
        if len(state.history) % 3 == 2:
            _check_thought(state, model, random)
        state.play(random.choice(state.legal))


def _check_experiments(program, model, seed):
    layout, forms = program.layout, [form.number % 2 == 0 for form in program.forms]
    plans = [Plan(forms, seed % 2, 1, seed % 3 > 0)]
    ways = [Way(1, plans, True, False), Way(AT_RANDOM, plans, False, True)]
    on_both_engines(program, MATCH, [model, model], ways, seed, 30_000, 6)
    cards = [number for number, piece in enumerate(layout.pieces) if not piece.sides]
    face_of = [cards.index(n) if n in cards else -1 for n in range(len(layout.pieces))]
    anywhere = [True] * len(layout.zones)
    market = Market([[card] for card in cards], face_of, anywhere, anywhere, seed % 2 == 1)
    on_both_engines(program, TRADES, model, market, seed, 60_000, 14)


def _check_thought(state, model, random):
    program, turn, seed = state.program, Turn(state, random), random.getrandbits(50)
    on_both_engines(program, CONSIDER, model, state.position, deepcopy(state.recall), seed, 4)
    moves, hindsight = turn.moves[:2], Hindsight(state, turn.seat)
    advice = Advice(model, [0.75, 0.25][: len(moves)], hindsight.now(), hindsight.pasts())
    search = imagine(turn, moves)[1], Budget(4, len(moves), len(moves), True)
    on_both_engines(program, GUIDED_SEARCH, *search, Techniques(fading=True), seed, advice)
