"""What differs between two games, in the rules' own words."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..game import Game
from ..language.sections.outdated import IN_PLACE_OF_A_TEXT
from ..language.symbols.values import spoken
from ..rulebook.lines import Line
from ..rulebook.phrases import Phrases
from ..rulebook.sentences import Sentences
from ..rulebook.vocabulary import Vocabulary
from ..source.base.document import Atom, Mapping, Node, Scalar, listed, same, scalars, spelt
from ..source.formats.outline import EXPLAINED
from ..source.rewrite.patches import order_between
from ..typed.declarations import tags_of

_NOUNS = {
    "options": "option",
    "zones": "zone",
    "variables": "variable",
    "terms": "term",
    "actions": "action",
    "phases": "phase",
    "rules": "rule",
    "strategies": "strategy",
    "measures": "measure",
}
# A named thing of the rules, as its facts: each a short text, or the sentences of some steps.
Facts = dict[str, str | list[str]]
# In place of a description that players are no longer shown.
_OUTDATED = "\0"


class _Steps(list[str]):
    """Their sentences. The same steps may read otherwise in a game that never runs them."""

    def __init__(self, lines: list[Line], written: Node) -> None:
        super().__init__("  " * depth + inner.text for top in lines for depth, inner in top.flat())
        self.written = written


@dataclass
class Difference:
    kind: str
    subject: str
    details: list[str] = field(default_factory=list)


def differences(old: Game, new: Game) -> list[Difference]:
    before, after = _Things(old).all(), _Things(new).all()
    found = [Difference("removed", subject) for subject in before if subject not in after]
    for subject, facts in after.items():
        if subject not in before:
            found.append(Difference("added", subject, list(_changes({}, facts))))
        elif details := list(_changes(before[subject], facts)):
            details += _unchanged_why(before[subject], facts)
            found.append(Difference("changed", subject, details))
    for key, names in order_between(old.merged.document, new.merged.document).items():
        now = ", ".join(name.text for name in scalars(names))
        # An entry of a list may only add to a piece that `every` has put in its place already.
        if not (key.text.endswith(".list") and _piece_names(old) == _piece_names(new)):
            found.append(Difference("changed", f"the order of {key.text}", [f"now: {now}"]))
    return found


def _piece_names(game: Game) -> list[str]:
    return [face.name for component in game.rules.components for face in component.faces]


def _changes(before: Facts, after: Facts) -> Iterator[str]:
    for key in before | after:
        old, new = before.get(key), after.get(key)
        old, new = (None if old == _OUTDATED else old), (old if new == _OUTDATED else new)
        if isinstance(old, _Steps) and isinstance(new, _Steps) and same(old.written, new.written):
            continue
        if old == new or new == _OUTDATED:
            continue
        if isinstance(old, list) or isinstance(new, list):
            lines = difflib.unified_diff(list(old or []), list(new or []), n=0, lineterm="")
            yield from (f"{line[0]} {line[1:]}" for line in list(lines)[2:] if line[0] != "@")
        else:
            yield f"{key}: {new}" if old is None else f"{key}: {old} → {new or 'nothing'}"


def _unchanged_why(before: Facts, after: Facts) -> list[str]:
    """An edited copy keeps what its author did not think to change."""
    rules = [key for key in before | after if set(key.split()) & set(EXPLAINED)]
    if all(before.get(key) == after.get(key) for key in rules if not key.endswith("why")):
        return []
    kept = [
        words
        for key, words in after.items()
        if key.endswith("why") and words == before.get(key) != _OUTDATED
    ]
    return [f"Is its why still true? “{words}”" for words in kept]


class _Things:
    def __init__(self, game: Game) -> None:
        self.game, self.document = game, game.merged.document
        self.sentences = Sentences(Phrases(Vocabulary(game)))

    def all(self) -> dict[str, Facts]:
        document, scoring = self.document, self.document.section("scoring")
        things = {"the players": self._facts(document.section("players"))}
        for key, definition in document.section("components").sections():
            things[f"the {spoken(key.text)}"] = self._facts(
                definition, ("list", "every", "defaults")
            )
        things |= self._pieces()
        for section, noun in _NOUNS.items():
            for key, definition in document.section(section).sections():
                things[f"the {noun} {key.text}"] = self._facts(definition)
        for name, value in self.game.options.items():
            things[f"the option {name}"]["default"] = spelt(value)
        things["the order of play"] = {"steps": self._steps(document.get("play"))}
        for key, source in scoring.section("points").sections():
            things[f"the points for {key.text}"] = self._facts(source)
        things["who wins"] = {"wins": "highest"} | self._facts(scoring, ("points",))
        things["the end"] = {key: document.text(key) for key in ("ends_when", "stalemate")}
        return things

    def _pieces(self) -> dict[str, Facts]:
        pieces: dict[str, Facts] = {}
        for component in self.game.rules.components:
            for face in component.faces:
                facts: Facts = {
                    name: face.shown.get(name) or ", ".join(map(spelt, tags_of(face, name)))
                    for name in face.attributes
                }
                entry = self.game.entries.get(face)
                is_withheld = face.text == IN_PLACE_OF_A_TEXT
                printed: dict[str, Atom] = {
                    "count": face.count,
                    "label": face.label,
                    "text": _OUTDATED if is_withheld else face.text,
                    "colour": face.colour,
                }
                facts |= {
                    k: spelt(v) for k, v in printed.items() if v not in ("", spoken(face.name))
                }
                if entry:
                    facts["count"] = entry.text("count", "1")
                    if lines := self.sentences.abilities(entry):
                        facts["effect"] = _Steps(lines, entry)
                pieces[f"{face.name} in the {spoken(component.name)}"] = facts
        return pieces

    def _steps(self, node: Node | None) -> list[str]:
        return _Steps(self.sentences.steps(node), node or self.document)

    def _preference(self, line: Node) -> str:
        if isinstance(line, Mapping):
            return ", ".join(f"{key} {text}" for key, text in self._facts(line).items())
        return ", ".join(name.text for name in scalars(line))

    def _facts(self, definition: Mapping, skipped: tuple[str, ...] = (), prefix: str = "") -> Facts:
        facts: Facts = {}
        for key, node in definition.items():
            name = prefix + key.text
            if name in skipped:
                continue
            if node in self.game.outdated:
                facts[name] = _OUTDATED
            elif name == "do":
                facts[name] = self._steps(node)
            elif isinstance(node, Mapping):
                facts |= self._facts(node, prefix=f"{name} ")
            elif isinstance(node, Scalar):
                facts[name] = " ".join(node.text.split())
            elif name == "prefer":
                facts[name] = list(map(self._preference, listed(node)))
            else:
                facts[name] = ", ".join(item.text for item in scalars(node))
        return facts
