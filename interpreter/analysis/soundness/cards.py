"""What the cards are worth, and which are out of line with their fellows or their cost."""

import math

from ...language.symbols.values import spoken
from ...words.text import FigureTable, capital
from ..trials.bench import Yardstick
from ..trials.worth import Worth, least_excess
from .evidence import Cards
from .remarks import Remark

_BAR = 10


def of_cards(components: list[Cards] | None, yardstick: Yardstick) -> list[Remark]:
    if not components:
        return []
    remarks = [
        _of_outlier(worth, yardstick, worth.name in cards.seconded)
        for cards in components
        for worth in cards.outliers
    ]
    most = max(
        least_excess(cards.worths, yardstick) + worth.doubt()
        for cards in components
        for worth in cards.worths
    )
    sentence = "Nothing else is" if remarks else "No card is"
    sentence += " shown to be far stronger or weaker than its fellows."
    missed = f"a card that is out of line by up to {yardstick.worded(most)}"
    return [*remarks, Remark(sentence, missed=missed)]


def _of_outlier(worth: Worth, yardstick: Yardstick, is_seconded: bool) -> Remark:
    strong, more = ("strong", "more") if worth.excess > 0 else ("weak", "less")
    beside, usual = f"beside the other {spoken(worth.component)}", "a middling one"
    if worth.is_priced:
        beside, usual = f"for its cost of {worth.cost:g}", "is usual at that cost"
    sentence = (
        f"{capital(worth.label)} is too {strong} {beside}. On fresh deals, it was worth "
        f"{yardstick.worded(worth.excess, worth.doubt())} {more} than {usual}."
    )
    return Remark(
        sentence, True, size=math.inf if is_seconded else abs(worth.excess) / yardstick.whole
    )


def worth_table(cards: Cards, yardstick: Yardstick, most: int | None = None) -> FigureTable:
    """With a plot in letters. Of more than `most` cards, only the two ends are listed."""
    worths, is_priced = cards.worths, cards.worths[0].is_priced
    note = f"What a player gains by having this card and not an average one, in {yardstick.unit}."
    if most and len(worths) > most:
        note += f" These are the two ends of {len(worths)}; --json and --report have them all."
        worths = worths[: most // 2] + worths[-most // 2 :]
    longest = max(abs(worth.measure.mean) for worth in worths) or 1
    rows = [
        [
            worth.label,
            f"{yardstick.number(worth.measure.mean, '+')} ± {yardstick.number(worth.doubt())}",
            *([f"{worth.cost:g}", yardstick.number(worth.excess, "+")] if is_priced else []),
            _bar(worth.measure.mean / longest),
        ]
        for worth in worths
    ]
    headings = ["", "worth", *["cost", "for its cost"] * is_priced, ""]
    return FigureTable(capital(spoken(worths[0].component)), headings, rows, note)


def _bar(size: float) -> str:
    bar = "█" * round(_BAR * abs(size))
    left, right = (bar, "") if size < 0 else ("", bar)
    return f"{left.rjust(_BAR, '·')}|{right.ljust(_BAR, '·')}"
