"""How each figure moves as one setting is swept through its values."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..language.symbols.values import spoken
from ..words.text import FigureTable, capital
from .tables import Figures, cell

_BAR = 30
# Of a piece that has no copies.
_UNUSED = {"used_rate": 0, "used_rate_ci": [0, 0]}


class Curve(NamedTuple):
    title: str
    # For each value of the setting, the entry of a summary that holds the figure called `name`.
    entries: list[Figures]
    name: str
    # For a figure of one piece: the same for the others of its component, and what they are called.
    others: Sequence[float] = ()
    others_name: str = ""

    @property
    def values(self) -> list[float]:
        return [entry[self.name] for entry in self.entries]

    @property
    def intervals(self) -> list[list[float]]:
        return [entry[f"{self.name}_ci"] for entry in self.entries]

    @property
    def is_whole(self) -> bool:
        return all(entry.get(f"{self.name}_ci") for entry in self.entries)

    @property
    def moves(self) -> bool:
        return max(low for low, _ in self.intervals) > min(high for _, high in self.intervals)

    def note(self, settings: list[str]) -> str:
        if not self.moves:
            return "These games cannot tell the values apart. More --games can find a small change."
        if not any(self.others):
            return ""
        gaps = [abs(own - others) for own, others in zip(self.values, self.others, strict=True)]
        nearest = settings[gaps.index(min(gaps))]
        pairs = list(zip(self.intervals, self.others, strict=True))
        is_above = all(low > others for (low, _), others in pairs)
        if is_above or all(high < others for (_, high), others in pairs):
            side = "above" if is_above else "below"
            return f"It is {side} the {self.others_name} at all of these, and nearest at {nearest}."
        return f"It is most like the {self.others_name} at {nearest}."


class Sweep(NamedTuple):
    # As the command line has them: `rounds=1`, `rounds=2`…
    settings: list[str]
    summaries: list[Figures]

    def curves(self) -> list[Curve]:
        summaries = self.summaries
        found = [
            Curve("The starter wins", [s["turn_order"][0] for s in summaries], "side_win_rate"),
            Curve("The first seat's score", [s["seats"][0] for s in summaries], "mean_score"),
            Curve("Decisions in a game", summaries, "mean_decisions"),
        ]
        for measure in summaries[0]["measures"]:
            entries = self._named(lambda summary: summary["measures"], measure["name"])
            found.append(Curve(capital(spoken(measure["name"])), entries, "mean"))
        return [*self.piece_curves(), *(curve for curve in found if curve.is_whole)]

    def piece_curves(self) -> list[Curve]:
        """Those that the setting clearly moves, or else all that vary."""
        pieces = range(len(self.summaries[0]["pieces"]))
        found = [curve for number in pieces for curve in self._of_piece(number)]
        varying = [curve for curve in found if curve.is_whole and len(set(curve.values)) > 1]
        return [curve for curve in varying if curve.moves] or varying

    def _named(self, table: Callable[[Figures], list[Figures]], name: str) -> list[Figures]:
        return [next((e for e in table(s) if e["name"] == name), {}) for s in self.summaries]

    def _of_piece(self, number: int) -> Iterator[Curve]:
        piece = self.summaries[-1]["pieces"][number]
        label, others_name = piece["label"], f"other {spoken(piece['component'])}"
        entries = [entry or _UNUSED for entry in self._named(lambda s: s["cards"], label)]
        titles = {"user_side_win_rate": "Whoever uses {} wins", "used_rate": "Games that use {}"}
        for name, title in titles.items():
            others = [_mean_of(s["cards"], piece["other_labels"], name) for s in self.summaries]
            yield Curve(title.format(label), entries, name, others, others_name)
        zones = [zone["name"] for zone in piece["ends_in"] if zone["rate"]]
        # Of two places, one tells all.
        for zone in zones[:1] if len(zones) == 2 else zones:
            entries = self._named(lambda summary: summary["pieces"][number]["ends_in"], zone)
            others = [entry.get("others_rate") or 0 for entry in entries]
            title = f"{capital(label)} ends the game in {spoken(zone)}"
            yield Curve(title, entries, "rate", others * bool(piece["other_labels"]), others_name)

    def piece_tables(self) -> list[FigureTable]:
        """Plots, in letters."""
        return list(map(self._bars, self.piece_curves()))

    def _bars(self, curve: Curve) -> FigureTable:
        rows = [
            [
                setting,
                ("█" * round(_BAR * entry[curve.name])).ljust(_BAR, "·"),
                cell(entry, curve.name),
            ]
            for setting, entry in zip(self.settings, curve.entries, strict=True)
        ]
        note = curve.note(self.settings)
        if not any(curve.others):
            return FigureTable(curve.title, ["", "", ""], rows, note)
        for row, others in zip(rows, curve.others, strict=True):
            row.append(f"{others:.1%}")
        return FigureTable(curve.title, ["", "", "", curve.others_name], rows, note)


def _mean_of(cards: list[Figures], labels: list[str], name: str) -> float:
    values = [card[name] for card in cards if card["name"] in labels and card[name] is not None]
    return sum(values) / len(values) if values else 0
