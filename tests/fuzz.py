"""Damages the bundled files at random. For a long run: python -m tests.fuzz 10000"""

import re
import sys
import time
import traceback
from collections import Counter
from random import Random

import interpreter
from interpreter.checks.conditions import check_conditions
from interpreter.export.differences import differences
from interpreter.rulebook.book import Rulebook
from interpreter.runtime.presenting.move_builder import MoveBuilder
from interpreter.source.base import bundled
from interpreter.source.base.files import source_from_text
from interpreter.source.base.problems import Problems

from .helpers import loaded, positions

_TEXTS = [path.read_text("utf-8") for path in (bundled.games() | bundled.variants()).values()]
_ODD = [
    *("null", "[]", "{}", "true", "0", "-1", "2.5", "999999999", "1..0", "nothing", "it", "player"),
    *(
        "players",
        '""',
        "[1, [2]]",
        "{a: b}",
        "\t",
        ":",
        ",",
        "'",
        "“",
        "*a",
        "&a",
        "!",
        "\x00",
        "ł",
    ),
]
_WORD = re.compile(r"\w+")
_VALUE = re.compile(r"(?<=: )[^,{}\n]+")


def _damage(text, rng):
    lines = text.split("\n")
    line = rng.randrange(len(lines))
    kind = rng.randrange(9)
    if kind == 0:
        del lines[line]
    elif kind == 1:
        lines.insert(line, rng.choice(rng.choice([text, *_TEXTS[:3]]).split("\n")))
    elif kind == 2:
        lines[line] = rng.choice([" " + lines[line], lines[line][2:]])
    elif kind == 3:
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(["", *_ODD]) + text[at + rng.randrange(3) :]
    else:
        # Swapping like for like gets past the parser, and so reaches the later stages.
        found = list((_WORD if kind < 6 else _VALUE).finditer(text))
        old = rng.choice(found)
        new = rng.choice(_ODD) if kind == 8 else rng.choice(found)[0]
        return text[: old.start()] + new + text[old.end() :]
    return "\n".join(lines)


def damaged_files(seed, count):
    rng = Random(seed)
    for _ in range(count):
        text = _damage(rng.choice(_TEXTS), rng)
        yield _damage(text, rng) if rng.random() < 0.2 and _VALUE.search(text) else text


def survives(text):
    """Puts a file through every stage. Any exception but a RulesError is a fault of ours."""
    try:
        game = interpreter.load(source_from_text("fuzz.yaml", text))
        check_conditions(game, Problems())
        Rulebook(game).sections()
        differences(loaded("kuhn-poker"), game)
        state = game.start(game.player_counts[len(text) % len(game.player_counts)], 1)
        for number, _ in enumerate(positions(state, most=150)):
            if number % 15 == 0 and not state.over:
                MoveBuilder(state).choices()
                assert state.resample(state.actor, 1).moves() == state.moves()
        state.view(0)
    except interpreter.RulesError as error:
        assert all(problem.place.line >= 1 and str(problem) for problem in error.problems)
        return "refused"
    return "played"


if __name__ == "__main__":
    outcomes, slowest = Counter(), 0.0
    for damaged in damaged_files(sys.argv[2] if len(sys.argv) > 2 else 0, int(sys.argv[1])):
        start = time.perf_counter()
        try:
            outcomes[survives(damaged)] += 1
        except Exception:
            outcomes["TRACEBACK"] += 1
            changed = [
                row for row in damaged.split("\n") if not any(row + "\n" in t for t in _TEXTS)
            ]
            print(damaged.split("\n")[1], changed, traceback.format_exc(limit=-2), sep="\n")
        slowest = max(slowest, time.perf_counter() - start)
    print(dict(outcomes), f"slowest {slowest:.1f} s")
    sys.exit("TRACEBACK" in outcomes)
