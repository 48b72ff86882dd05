"""What can go wrong during play, and the limits that stop a runaway game."""

# docs/limits.md states these for users.
FUEL = 1_500_000
MOVES = 50_000
LIST = 20_000
NUMBER = 10**15
DECISIONS = 20_000


class Fault(Exception):
    """The rules asked for something impossible. The compiler knows which line did."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(code, message, hint)
        self.code, self.message, self.hint = code, message, hint


class IllegalMove(ValueError):
    """The move is not one of `state.moves()`. The state is unchanged."""


def too_many_moves() -> Fault:
    message = f"there are more than the limit of {MOVES:,} ways to choose here"
    return Fault("limit", message, "Ask for the choice in several smaller actions.")


def whole(number: float, what: str) -> int:
    if number != int(number):
        hint = "Use round_down(…) or round_up(…)."
        raise Fault("not-whole", f"{what} must be a whole number, not {number:g}", hint)
    return int(number)
