"""A move in the making: given what is selected, what can be tapped next and what confirmed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...runtime.core.moves import Form
from ...runtime.core.numbers import plain
from ...runtime.presenting.prompts import Wanted, lead_of, lead_so_far, prompt, written_prompt
from ...runtime.state import State
from ...words.text import listing
from .targets import BUTTON, PIECE, ZONE, Option, Targets, Thing

# So few whole moves are quicker to read than to put together.
_FEW_MOVES = 4


class _Gap(NamedTuple):
    """The first pick of a move that the selection leaves unfilled."""

    form: Form
    pick: str
    missing: Counter[Thing]


def _holds(option: Option, things: Counter[Thing]) -> bool:
    return all(option.things[thing] >= count for thing, count in things.items())


class Selection:
    """Where `names` cannot all be in one move, the later ones are kept."""

    def __init__(self, targets: Targets, names: Sequence[str]) -> None:
        self.targets, self.selected = targets, list[str]()
        self.things: Counter[Thing] = Counter()
        self.options = dict(enumerate(targets.options))
        for name in reversed(dict.fromkeys(n for n in names if n in targets.things)):
            more = self.things + Counter([targets.things[name]])
            if left := {n: option for n, option in self.options.items() if _holds(option, more)}:
                self.options, self.things = left, more
                self.selected.insert(0, name)
        self.gaps = {n: gap for n, option in self.options.items() if (gap := self._gap(option))}
        self.ready = [number for number in self.options if number not in self.gaps]

    def _gap(self, option: Option) -> _Gap | None:
        left = self.things
        for pick, things in option.needs:
            if missing := things - left if left else things:
                return _Gap(option.given.form, pick, missing)
            left = left - things
        return None

    def as_json(self) -> dict[str, Any]:
        names, whole = self.targets.names, self._whole_moves()
        wanted = dict.fromkeys(thing for gap in self.gaps.values() for thing in gap.missing)
        return {
            "prompt": self._prompt(),
            "selected": self.selected,
            "pieces": [name for thing in names if thing.kind == PIECE for name in names[thing]],
            "marked": [name for thing in wanted if thing.kind == PIECE for name in names[thing]],
            "places": self._places([thing for thing in wanted if thing.kind == ZONE]),
            "rows": self._rows(whole),
            "moves": self._buttons(whole),
        }

    def _words(self, number: int) -> str:
        return self.options[number].given.worded(self.targets.wording)

    def _buttons(self, numbers: list[int]) -> list[dict[str, Any]]:
        """Moves that read alike are numbered."""
        words = {number: self._words(number) for number in numbers}
        totals, seen, buttons = Counter(words.values()), Counter[str](), []
        for number, label in words.items():
            seen[label] += 1
            label += f" ({seen[label]})" * (totals[label] > 1)
            buttons.append({"move": number, "label": label})
        return buttons

    def _whole_moves(self) -> list[int]:
        """Those that the selection completes, and those of any other action that has few left."""
        done = {self.options[number].given.form for number in self.ready}
        by_form: dict[Form, list[int]] = {}
        for number, gap in self.gaps.items():
            if gap.form not in done:
                by_form.setdefault(gap.form, []).append(number)
        few = _FEW_MOVES if len(by_form) == 1 else _FEW_MOVES // 2
        short = [n for numbers in by_form.values() if len(numbers) <= few for n in numbers]
        if not self.selected and len(self.options) > 1:
            short = [n for n in short if all(t.kind == BUTTON for t in self.options[n].things)]
        return sorted([*self.ready, *short])

    def _completing(self) -> dict[Thing, list[int]]:
        """The moves that one more tap would complete."""
        found: dict[Thing, list[int]] = {}
        for number, gap in self.gaps.items():
            if self.options[number].things.total() == self.things.total() + 1:
                found.setdefault(next(iter(gap.missing)), []).append(number)
        return found

    def _places(self, wanted: list[Thing]) -> list[dict[str, Any]]:
        """A zone makes the move if that settles it, and is otherwise selected."""
        completing = self._completing()
        moves = {zone.where: completing.get(zone, []) for zone in wanted}
        moves |= {thing.where: [] for thing in self.things if thing.kind == ZONE}
        implied: dict[int, list[int]] = {}
        for number in self.ready:
            if (zone := self.targets.place_of(self.options[number].given.form)) is not None:
                implied.setdefault(zone, []).append(number)
        moves = {zone: numbers for zone, numbers in implied.items() if len(numbers) == 1} | moves
        return [
            {"zone": zone, "move": numbers[0], "label": self._words(numbers[0])}
            if len(numbers) == 1
            else {"zone": zone, "move": None, "label": self.targets.wording.zone(zone)}
            for zone, numbers in moves.items()
        ]

    def _rows(self, whole: list[int]) -> list[dict[str, Any]]:
        """Buttons for each pick that is not on the table. A row stays, to change one's mind in."""
        rows: dict[str, dict[Thing, None]] = {}
        forms = {}
        for thing in self.targets.names:
            if thing.kind == BUTTON and any(own.where == thing.where for own in self.things):
                rows.setdefault(thing.where, {})[thing] = None
        for number, gap in self.gaps.items():
            for thing in gap.missing if number not in whole else ():
                if thing.kind == BUTTON:
                    rows.setdefault(gap.pick, {})[thing] = None
                    forms[gap.pick] = gap.form
        completing = self._completing()

        def button(thing: Thing, name: str) -> dict[str, Any]:
            moves = completing.get(thing, [])
            number = None if isinstance(thing.which, str) else plain(thing.which)
            move = moves[0] if len(moves) == 1 else None
            return {"name": name, "label": thing.label, "number": number, "move": move}

        return [
            {
                "title": _title(self.targets.state, forms.get(pick), pick),
                "buttons": [
                    button(t, name) for t in _in_order(things) for name in self.targets.names[t]
                ],
            }
            for pick, things in rows.items()
        ]

    def _prompt(self) -> str:
        state = self.targets.state
        asked = {(gap.form, gap.pick) for gap in self.gaps.values()}
        forms = dict.fromkeys(option.given.form for option in self.options.values())
        forms = {form: None for form in forms if not form.is_pass}
        if len(asked) == 1 and len(forms) == 1:
            return prompt(state, self._wanted(*asked.pop()))
        if self.selected:
            if not self.ready and len({lead_of(state, *one) for one in asked}) == 1:
                return f"{lead_so_far(state, self._wanted(*asked.pop()))}…"
            chosen = listing([thing.label for thing in self.things.elements()])
            is_settled = len(self.options) == 1
            return "Confirm your move." if is_settled else f"What will you do with {chosen}?"
        if written := next((form.prompts[""] for form in forms if "" in form.prompts), ""):
            return written_prompt(state, written, {})
        if len(asked) == 1 and all(t.kind == PIECE for g in self.gaps.values() for t in g.missing):
            return prompt(state, self._wanted(*asked.pop()))
        return "What will you do?"

    def _wanted(self, form: Form, pick: str) -> Wanted:
        gaps = list(self.gaps.values())
        counts = {gap.missing.total() for gap in gaps}
        if any(self.options[number].given.form is form for number in self.ready):
            counts.add(0)
        chosen, left = {}, self.things
        for name, things in self.options[next(iter(self.gaps))].needs:
            if own := things & left:
                chosen[name] = listing([thing.label for thing in own.elements()])
            left = left - own
        backs = {thing.back for gap in gaps for thing in gap.missing}
        return Wanted(form, pick, sorted(counts), backs, chosen)


def _in_order(things: Iterable[Thing]) -> list[Thing]:
    """Numbers rise, and anything else keeps its order."""
    return sorted(things, key=lambda thing: 0 if isinstance(thing.which, str) else thing.which)


def _title(state: State, form: Form | None, pick: str) -> str:
    """What an action does, for its only pick; and otherwise the pick's name."""
    lead = lead_of(state, form, pick) if form and len(form.picks) == 1 else ""
    return lead or pick.replace("_", " ")
