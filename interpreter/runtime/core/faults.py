"""What can go wrong during play."""

from . import limits


class Fault(Exception):
    """The rules asked for something impossible. The engine knows which line did."""

    def __init__(self, code: str, message: str, hint: str = "", outcome: str = "") -> None:
        super().__init__(code, message, hint, outcome)
        self.code, self.message, self.hint, self.outcome = code, message, hint, outcome


class IllegalMove(ValueError):
    """The move is not one of `state.moves()`. The state is unchanged."""


def nothing() -> Fault:
    hint = (
        "The top of an empty zone is nothing, and so is a variable that has not been set. "
        "If it should have a value by now, look at what comes before this. "
        "If not, test first, as in 'any(deck) and top(deck).value > 5'."
    )
    return Fault("nothing", "this needs a value, but finds nothing", hint)


def divide_by_zero() -> Fault:
    hint = "If it is only sometimes zero, guard it with 'if … then … else …'. If always, mend that."
    return Fault("divide-by-zero", "this divides by zero", hint)


def too_large() -> Fault:
    message = f"a number grows past the limit of {limits.NUMBER:,}"
    return Fault("limit", message, "Keep it within bounds with min(…).")


def too_long() -> Fault:
    message = f"this makes a list longer than the limit of {limits.LIST:,} items"
    return Fault("limit", message, "Use a shorter range or list.")


def too_many_moves() -> Fault:
    message = f"there are more than the limit of {limits.MOVES:,} ways to choose here"
    return Fault("limit", message, "Ask for the choice in several smaller actions.")


def too_many_ways() -> Fault:
    message = f"there are more than the limit of {limits.WAYS:,} combinations to try here"
    return Fault("limit", message, "Narrow the list first, or ask in several smaller actions.")


class TooDeep(Fault):
    pass


def too_deep() -> Fault:
    message = f"this uses itself past the limit of {limits.DEPTH} levels"
    hint = "Make sure that it comes to a case where it stops. For many rounds, use a loop."
    return TooDeep("limit", message, hint)


def endless_triggers(cards: str) -> Fault:
    message = f"the triggers of {cards} set each other off past the limit of {limits.DEPTH} levels"
    return Fault("limit", message, "Give one of them an 'if' that breaks the circle.")


def too_much_work() -> Fault:
    message = "this goes on past the limit of work between two decisions"
    hint = (
        "It may only be very long: a decision starts the count again. "
        "If it is a loop, make sure that its steps bring it to an end."
    )
    return Fault("limit", message, hint)


def endless() -> Fault:
    message = "this loop can never end, so it passes the limit of work between two decisions"
    hint = "None of its steps can change its condition. Test something that they change."
    return Fault("endless", message, hint)
