"""How long `balance` takes on all cores: python -m benchmarks.balance"""

import json

from .release import ROOT
from .running import COMMAND, compile_bytecode, measured

STUDIES = [
    ["bitwa-na-morzu"],
    ["bitwa-na-morzu", ROOT / "examples/bitwa/heavy-guns.yaml"],
    ["re-dei-sette-mari"],
    ["re-dei-sette-mari", ROOT / "examples/sette-mari/rotating-deal.yaml"],
]


def main() -> None:
    compile_bytecode()
    for games in STUDIES:
        usage = measured(*COMMAND, "balance", *games, "--seed", 1, "--json")
        good = json.loads(usage.output)["good"]
        print(f"{good['game']:40} {good['finished']:4} games of good play {usage.seconds:4.0f} s")


if __name__ == "__main__":
    main()
