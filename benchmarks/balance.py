"""How long `balance` and `tune` take, how closely they measure, and if planted faults are named.

python -m benchmarks.balance [times | planted | tuning]. Each study starts with no trained player.
"""

import json
import os
import re
import sys
from tempfile import TemporaryDirectory

from .running import COMMAND, ROOT, compile_bytecode, measured

STUDIES = [
    ["bitwa-na-morzu"],
    ["bitwa-na-morzu", ROOT / "examples/bitwa/heavy-guns.yaml"],
    ["re-dei-sette-mari"],
    ["re-dei-sette-mari", ROOT / "examples/sette-mari/rotating-deal.yaml"],
    ["hearts"],
    ["go-fish"],
]
# By how their files in planted/ begin: a game, and a pattern for the warning of each fault.
PLANTED = {
    "bitwa": (
        "bitwa-na-morzu",
        "dominates: choose 'plunder'",
        "Brig is too weak",
        "Frigate is too strong",
    ),
    "draft": (
        "draft",
        "dominates: choose 'sell'",
        "Weed is too weak|never choose: keep: weed",
        "Golden rose is too strong",
    ),
    "ferry": (
        ROOT / "benchmarks/games/ferry.yaml",
        "dominates: choose 'let swim'",
        "Elephant is too weak",
        "Otter is too strong",
    ),
    "duel": (
        "duel",
        "dominates: choose 'throw a stone'",
        "Weasel is too weak",
        "Mouse is too strong",
    ),
}
FAULTS = "dominant", "useless", "overpowered"


def verdict_of(*games: object) -> tuple[dict, float]:
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        usage = measured(*COMMAND, "balance", *games, "--seed", 1, "--json")
    return json.loads(usage.output), usage.seconds


def warnings_in(verdict: dict) -> str:
    remarks = [remark for remark in verdict["remarks"] if remark["warning"]]
    return "\n".join(" ".join([remark["sentence"], *remark["items"]]) for remark in remarks)


def times() -> None:
    for games in STUDIES:
        verdict, seconds = verdict_of(*games)
        good = verdict["good"]
        starter, (low, high) = (good["turn_order"][0][f"side_win_rate{end}"] for end in ("", "_ci"))
        print(
            f"{good['game']:40} {good['seats'][0]['bot']:10} {good['finished']:6} games "
            f"starter {starter:.1%} ± {50 * (high - low):.1f} {seconds:4.0f} s",
            *(each["sentence"] for each in verdict["differences"] if each["significant"]),
            sep="\n  ",
            flush=True,
        )


def planted() -> None:
    for stem, (game, *patterns) in PLANTED.items():
        print(f"{stem}, as it is:\n{warnings_in(verdict_of(game)[0]) or 'No warning.'}", flush=True)
        for fault, pattern in zip(FAULTS, patterns, strict=True):
            verdict, seconds = verdict_of(ROOT / f"benchmarks/planted/{stem}-{fault}.yaml")
            result = "named" if re.search(pattern, warnings_in(verdict)) else "MISSED"
            print(f"{stem}, {fault}: {result}, in {seconds:.0f} s", flush=True)


def tuning() -> None:
    """Five values at once: the treasure of Bitwa's ships, so that they are worth the same."""
    ships = "sloop", "brig", "schooner", "frigate", "man_of_war"
    ranges = [word for ship in ships for word in ("--vary", f"{ship}.treasure=0..4")]
    for flags in (
        ["bitwa-na-morzu", *ranges, "--goal", "equal-cards"],
        ["re-dei-sette-mari", "--vary", "title_bonus=0..20", "--goal", "fair"],
    ):
        with TemporaryDirectory() as folder:
            os.environ["XDG_CACHE_HOME"] = folder
            usage = measured(*COMMAND, "tune", *flags, "--seed", 1)
        print(usage.output, f"{usage.seconds:.0f} s", flush=True)


if __name__ == "__main__":
    compile_bytecode()
    for part in (times, planted, tuning):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
