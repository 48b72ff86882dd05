"""Reads and writes the records of the release.

`python -m tests.release.records NAME…` records those games again, after a wrong result in them has
been corrected. It also records a game that is new. The other records are only ever added to.
"""

import json
import sys
from pathlib import Path

from . import games

FOLDER = Path(__file__).parent


def read(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def write(name, record):
    """A line for each inner entry, so that a diff shows just what changed."""

    def block(key, entries):
        lines = [
            f"  {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in entries.items()
        ]
        return f"{json.dumps(key)}: {{\n" + ",\n".join(lines) + "\n}"

    text = "{\n" + ",\n".join(block(*entry) for entry in record.items()) + "\n}\n"
    (FOLDER / f"{name}.json").write_text(text, "utf-8")


def grouped(names):
    """'zones deck' and 'zones hand' as {'zones': 'deck; hand'}."""
    groups = {}
    for name in sorted(names):
        group, _, rest = name.partition(" ")
        groups.setdefault(group, []).append(rest)
    return {group: "; ".join(members) for group, members in groups.items()}


def ungrouped(groups):
    return {f"{group} {rest}" for group, text in groups.items() for rest in text.split("; ")}


def lines(name):
    return set((FOLDER / f"{name}.txt").read_text("utf-8").splitlines())


def record_games(names):
    played, numbers = read("games"), read("actions")
    for name in names:
        played[name] = games.play_cases(name, played.get(name) or games.cases_of(name))
        counts = games.player_counts(name)
        numbers[name] = {str(players): games.action_numbers(name, players) for players in counts}
    write("games", played)
    write("actions", numbers)


if __name__ == "__main__":
    record_games(sys.argv[1:])
