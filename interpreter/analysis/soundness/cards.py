"""What the cards are worth, and which are out of line with their fellows or their cost."""

import math

from ...language.symbols.values import spoken
from ...words.text import FigureTable, capital, listing
from ..statistics import ERROR_RATE
from ..trials.bench import Yardstick
from ..trials.worth import Worth, least_excess
from .evidence import Cards
from .remarks import Remark

_BAR, _NAMED, _MOST_USELESS = 10, 6, 2
# A card that differs by a smaller part of all wins than this is not named.
_SLIGHT = 0.03


def of_cards(components: list[Cards] | None, yardstick: Yardstick) -> list[Remark]:
    if not components:
        return []
    remarks = [remark for cards in components for remark in _of_faults(cards, yardstick)]
    most = max(
        least_excess(cards.worths, yardstick) + worth.doubt()
        for cards in components
        for worth in cards.worths
    )
    which = "Nothing else" if any(remark.is_warning for remark in remarks) else "No card"
    sentence = f"{which} is shown to be far out of line."
    missed = f"a card that is out of line by up to {yardstick.worded(most)}"
    lesser = [remark for cards in components for remark in _of_the_rest(cards, yardstick)]
    return [*remarks, Remark(sentence, missed=missed), *lesser]


def _of_faults(cards: Cards, yardstick: Yardstick) -> list[Remark]:
    """If many cards seem useless, it is as likely that the bots have not learnt to use them."""
    remarks, useless = [], {worth.name: worth for worth in cards.useless}
    if len(useless) > _MOST_USELESS:
        labels = listing([worth.label for worth in useless.values()][:_NAMED])
        remarks.append(Remark(f"These bots do hardly better with {labels} than with no card."))
        useless = {}
    for name, worth in ({worth.name: worth for worth in cards.outliers} | useless).items():
        size = math.inf if name in cards.seconded else abs(worth.excess) / yardstick.whole
        sentence = (_of_useless if name in useless else _of_outlier)(worth, yardstick)
        remarks.append(Remark(sentence, True, size=size))
    return remarks


def _of_useless(worth: Worth, yardstick: Yardstick) -> str:
    return (
        f"{capital(worth.label)} is too weak: it is no better than having no card, or hardly. On "
        f"fresh deals, it was worth {yardstick.worded(worth.excess, worth.doubt())} "
        "less than is usual."
    )


def _of_the_rest(cards: Cards, yardstick: Yardstick) -> list[Remark]:
    """Those that clearly differ from their fellows, if not by enough for a warning."""
    worths, told = cards.worths, [worth.name for worth in cards.outliers + cards.useless]
    clear = [
        worth
        for worth in sorted(worths, key=lambda worth: -abs(worth.excess))
        if abs(worth.excess) > max(worth.doubt(ERROR_RATE / len(worths)), _SLIGHT * yardstick.whole)
        and worth.name not in told
    ]
    beside = (
        "for their cost"
        if worths[0].is_priced
        else f"beside the other {spoken(worths[0].component)}"
    )
    return [
        Remark(f"{words} {beside}: {listing(labels[:_NAMED])}.")
        for words, sign in (("Strong", 1), ("Weak", -1))
        if (labels := [worth.label for worth in clear if sign * worth.excess > 0])
    ]


def _of_outlier(worth: Worth, yardstick: Yardstick) -> str:
    strong, more = ("strong", "more") if worth.excess > 0 else ("weak", "less")
    beside, usual = f"beside the other {spoken(worth.component)}", "a middling one"
    if worth.is_priced:
        beside, usual = f"for its cost of {worth.cost:g}", "is usual at that cost"
    return (
        f"{capital(worth.label)} is too {strong} {beside}. On fresh deals, it was worth "
        f"{yardstick.worded(worth.excess, worth.doubt())} {more} than {usual}."
    )


def worth_table(cards: Cards, yardstick: Yardstick, most: int | None = None) -> FigureTable:
    """With a plot in letters. Of more than `most` cards, only the two ends are listed."""
    worths, is_priced = cards.worths, cards.worths[0].is_priced
    note = f"What a player gains by having this card and not an average one, in {yardstick.unit}."
    if nothing := worths[0].of_nothing:
        note += f" To have no card in its place is worth {yardstick.number(nothing.mean, '+')}."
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
