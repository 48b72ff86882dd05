"""How long `balance` takes, how closely it measures, and whether it names planted faults.

python -m benchmarks.balance [times | planted]. Each study starts with no trained player.
"""

import json
import os
import sys
from tempfile import TemporaryDirectory

from .release import ROOT
from .running import COMMAND, compile_bytecode, measured

STUDIES = [
    ["bitwa-na-morzu"],
    ["bitwa-na-morzu", ROOT / "examples/bitwa/heavy-guns.yaml"],
    ["re-dei-sette-mari"],
    ["re-dei-sette-mari", ROOT / "examples/sette-mari/rotating-deal.yaml"],
    ["hearts"],
    ["go-fish"],
]
# For each game, how its files in planted/ begin; and for each fault, the words that name it.
PLANTED = {
    "bitwa-na-morzu": (
        "bitwa",
        "choose 'plunder' whenever",
        "Brig is too weak",
        "Frigate is too strong",
    ),
    "draft": ("draft", "choose 'sell' whenever", "Weed is too weak", "Golden rose is too strong"),
    str(ROOT / "benchmarks/games/lantern-market.yaml"): (
        "lanterns",
        "choose 'beg' whenever",
        "Paper bag is too weak",
        "Beacon is too strong",
    ),
    "duel": (
        "duel",
        "choose 'throw a stone' whenever",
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


def faults_in(verdict: dict) -> list[str]:
    """The warnings of a dominant plan or of a card that is out of line."""
    return [
        remark["sentence"]
        for remark in verdict["remarks"]
        if remark["warning"] and (remark["topic"] == "Cards" or "One plan" in remark["sentence"])
    ]


def times() -> None:
    for games in STUDIES:
        verdict, seconds = verdict_of(*games)
        good = verdict["good"]
        starter, (low, high) = (good["turn_order"][0][f"side_win_rate{end}"] for end in ("", "_ci"))
        print(
            f"{good['game']:40} {good['seats'][0]['bot']:10} {good['finished']:6} games "
            f"starter {starter:.1%} ± {50 * (high - low):.1f} {seconds:4.0f} s",
            flush=True,
        )


def planted() -> None:
    for game, (stem, *names) in PLANTED.items():
        print(game, "as it is:", faults_in(verdict_of(game)[0]) or "none named", flush=True)
        for fault, name in zip(FAULTS, names, strict=True):
            verdict, seconds = verdict_of(ROOT / f"benchmarks/planted/{stem}-{fault}.yaml")
            said = faults_in(verdict)
            result = "named" if any(name in sentence for sentence in said) else "MISSED"
            print(f"  {fault}: {result}, in {seconds:.0f} s.", *said, flush=True)


if __name__ == "__main__":
    compile_bytecode()
    for part in (times, planted):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
