"""Lets the tests in one process share each bundled game, with all that has been compiled of it.

Files that a test writes are always read afresh, and so is any game in a process of its own.
"""

import sys
from functools import cache

import interpreter.game
from interpreter.source.base import bundled

load_afresh = interpreter.game.load


@cache
def _load_bundled(game, variants, options):
    return load_afresh(game, variants, {name: value for name, value, _ in options})


def _load(game, variants=(), options=None):
    names, given = (
        [game, *variants] if isinstance(variants, list | tuple) else [None],
        options or {},
    )
    is_bundled = all(
        isinstance(n, str) and n in bundled.games() | bundled.variants() for n in names
    )
    if is_bundled and all(isinstance(value, str | int | float) for value in given.values()):
        return _load_bundled(game, tuple(variants), tuple((*e, type(e[1])) for e in given.items()))
    return load_afresh(game, variants, options)


def begin():
    for name, module in list(sys.modules.items()):
        if name.startswith(("interpreter", "tests")) and vars(module).get("load") is load_afresh:
            module.load = _load
