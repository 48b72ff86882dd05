"""The limits that stop a runaway game. docs/limits.md states them for users."""

WORK = 10_000_000
MOVES = 50_000
WAYS = 250_000
LIST = 20_000
NUMBER = 10**15
DENOMINATOR = 10**18
DEPTH = 100
DECISIONS = 20_000
POSITIONS = 300
