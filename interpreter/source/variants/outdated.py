"""Finds the descriptions that a later file, or a changed option, may have made untrue.

An `about` or a card's `text` covers what is written beside it, the terms that this uses, and the
phases and actions that it runs and that have no `about` of their own.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from collections.abc import Mapping as Values
from typing import NamedTuple

from ..base.document import Atom, Mapping, Node, Scalar, bare_name, duplicate, word
from ..base.problems import Place, Source
from ..formats.shorthand import written_pieces, written_steps
from .later_changes import ABILITIES, WORDING, LaterChanges, names_in, rule_nodes, written_to
from .layers import Merged
from .scored_with import scored_with

IN_PLACE_OF_A_TEXT = "Changed by a house rule. See the rules."
_NOT_RULES = ("strategies", "measures", "group", "order")
_SECTIONS = ("terms", "phases", "actions", "rules", "zones", "variables", "components")
_OF_SCORING = ("score", "point", "win", "winner")
_DENIALS = ("no", "not", "never", "cannot", "nobody", "nothing", "without")
_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen"),
)


class _Description(NamedTuple):
    text: Scalar
    section: str
    name: str
    rules: list[Node]


def _covered_by(described: Node) -> list[Node]:
    """Its rules, but for the steps that have an `about` of their own."""
    nodes = list(rule_nodes(described))
    steps = (node for node in nodes[1:] if isinstance(node, Mapping) and node.get("about"))
    apart = {inner for step in steps for inner in rule_nodes(step)}
    return [node for node in nodes if node not in apart]


def _mentions(text: str, names: Iterable[str]) -> bool:
    words = (
        " " + " ".join(w.removesuffix("s") for w in re.findall(r"[^\W_]+", text.casefold())) + " "
    )
    spoken = (" ".join(w.removesuffix("s") for w in name.casefold().split("_")) for name in names)
    return any(f" {name} " in words for name in spoken if name)


def _denies(text: str, names: Iterable[str]) -> bool:
    """As 'Honours do not count' does."""
    clauses = re.split(r"[.;:]", text)
    return any(_mentions(c, names) and _mentions(c, _DENIALS) for c in clauses)


def _has_number(text: str, number: Atom = None) -> bool:
    """That number, in figures or as a word; or without one, any."""
    if number is None:
        return bool(re.search(r"\d", text)) or _mentions(text, _NUMBERS[2:])
    name = _NUMBERS[number] if isinstance(number, int) and 0 <= number < len(_NUMBERS) else ""
    return _mentions(text, [str(number), name])


class Outdated:
    """`options` are those that `--set` changed."""

    def __init__(self, merged: Merged, options: Values[str, Atom] = {}) -> None:
        self._merged, self._options, self._document = merged, options, merged.document
        self._ranks = {source: rank for rank, source in enumerate(merged.folders)}
        self._changes = [
            change
            for change in merged.changes
            if WORDING.isdisjoint(change.path[2:]) and change.path[0] not in _NOT_RULES
        ]
        self._later: dict[int, tuple[LaterChanges, set[str]]] = {}
        # For each name, the terms, phases and actions that use it.
        self._users: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        for section in ("terms", "phases", "actions"):
            for key, body in self._document.section(section).sections():
                user = section, bare_name(key.text), bool(body.get("about"))
                for name in names_in(_covered_by(body)):
                    self._users[name].append(user)
        self.texts = {d.text for d in self._descriptions() if self._is_outdated(d)}

    def __contains__(self, text: Node | None) -> bool:
        return text in self.texts

    def left_out(self) -> Mapping:
        """The merged rules without them."""
        document = duplicate(self._document)
        for node in rule_nodes(document) if self.texts else ():
            if isinstance(node, Mapping) and node.get("about") in self.texts:
                node.drop("about")
            if isinstance(node, Mapping) and node.get("text") in self.texts:
                node.entries["text"] = word(IN_PLACE_OF_A_TEXT, node.place)
        return document

    def summaries(self) -> list[str]:
        """What the game and each variant say of themselves, as far as that may still hold."""
        found = []
        for source, text in self._merged.summaries.items():
            if not self._is_belied(source):
                is_the_games = source not in self._merged.variant_sources
                is_older = is_the_games and self._after(self._ranks.get(source, 0))[0].are_of_rules
                found.append(f"Before the house rules: {text}" if is_older else text)
        return found

    def keeps_first_summary(self) -> bool:
        """Whether the game has one of its own, to say what the aim is."""
        sources = [s for s in self._merged.summaries if s not in self._merged.variant_sources]
        return any(not self._is_belied(source) for source in sources)

    def _is_belied(self, source: Source) -> bool:
        summary, rank = self._merged.summaries[source], self._ranks.get(source, 0)
        later, _ = self._after(rank)
        own = {change.path for change in self._changes if change.place.source is source}
        if any(c.path[: len(path)] == path and c.old for c in later.changes for path in own):
            return True
        of_scoring = _OF_SCORING * any(c.path[0] == "scoring" for c in later.changes)
        options = self._old_options(rank)
        numbers = [old for name, old in options.items() if not self._allows_for(summary, name)]
        return (
            self._names_a_change(summary, later)
            or _mentions(summary, [*later.in_old_terms, *of_scoring])
            or any(type(old) is int and old > 1 and _has_number(summary, old) for old in numbers)
        )

    def _descriptions(self) -> Iterator[_Description]:
        document, scoring = self._document, self._document.section("scoring")
        sections = [(name, document.section(name)) for name in _SECTIONS]
        for section, entries in [*sections, ("points", scoring.section("points"))]:
            for key, body in entries.sections():
                if about := body.scalar("about"):
                    yield _Description(about, section, bare_name(key.text), _covered_by(body))
        if about := scoring.scalar("about"):
            endings = [scoring, document.get("ends_when"), document.get("stalemate")]
            yield _Description(about, "scoring", "", [n for e in endings for n in rule_nodes(e)])
        for step in written_steps(document):
            if about := step.scalar("about"):
                yield _Description(about, "step", "", _covered_by(step))
        names = {
            piece: key.text
            for _, component in document.section("components").sections()
            for key, piece in component.section("list").sections()
        }
        for piece in written_pieces(document):
            if text := piece.scalar("text"):
                rules = [node for key in ABILITIES for node in rule_nodes(piece.entries.get(key))]
                yield _Description(text, "piece", names.get(piece, ""), rules)

    def _rank(self, place: Place) -> int:
        return self._ranks.get(place.source, 0)

    def _after(self, rank: int) -> tuple[LaterChanges, set[str]]:
        """The later changes, and the names whose meaning they change."""
        if rank not in self._later:
            changes = [change for change in self._changes if self._rank(change.place) > rank]
            later = LaterChanges(changes, self._document)
            later.pieces |= {setting.piece for setting in self._merged.piece_settings}
            described = {
                (section, name)
                for section in ("phases", "actions")
                for key, body in self._document.section(section).sections()
                if body.get("about") and (name := bare_name(key.text))
            }
            changed = {name for s, name in later.things - described if s in _SECTIONS[:-1]}
            seeds = (changed - later.seen_anew) | later.removed | later.attributes
            self._later[rank] = later, self._resting_on(seeds, through_described_terms=True)
        return self._later[rank]

    def _resting_on(self, names: set[str], through_described_terms: bool) -> set[str]:
        found, pending = set(names), list(names)
        for name in pending:
            for section, user, is_described in self._users.get(name, ()):
                passes_on = not is_described or (section == "terms" and through_described_terms)
                if passes_on and user not in found:
                    found.add(user)
                    pending.append(user)
        return found

    def _is_outdated(self, description: _Description) -> bool:
        text, section, name, rules = description
        rank = self._rank(text.place)
        later, changed = self._after(rank)
        if section == "components":
            # A game's own change to a part's pack is not among the changes.
            is_by_the_game = not self._merged.from_variant(text.place) and any(
                self._rank(node.place) > rank and not self._merged.from_variant(node.place)
                for node in rules
            )
            is_changed = is_by_the_game or (section, name) in later.things
            return is_changed or self._names_a_change(text.text, later)
        names = names_in(rules)
        return (
            any(self._rank(node.place) > rank for node in rules)
            or (section, name) in later.things
            or not changed.isdisjoint(names)
            # What a term means does not depend on who can see it.
            or (section != "terms" and not names.isdisjoint(self._seen_anew(later)))
            or self._is_used_anew(description, later, changed)
            or self._names_a_change(text.text, later)
            # A card does what it says, whatever else changes the same variable.
            or (section != "piece" and self._is_overruled(description, later))
            or self._misses_an_option(text.text, names, rank)
        )

    def _seen_anew(self, later: LaterChanges) -> set[str]:
        return self._resting_on(later.seen_anew, through_described_terms=False)

    def _is_overruled(self, description: _Description, later: LaterChanges) -> bool:
        """Whether a later rule sets a variable that it sets, and is beside it or spoken of."""
        text, _, name, rules = description
        written = written_to(rules)
        beside = (later.written_beside.get(inner, set()) for inner in {name, *names_in(rules)})
        return _mentions(text.text, later.written_to & written) or any(written & s for s in beside)

    def _is_used_anew(
        self, description: _Description, later: LaterChanges, changed: set[str]
    ) -> bool:
        """What a place, a variable, a source of points or a plain card is for lies in its uses."""
        _, section, name, rules = description
        if section == "variables":
            return name in later.written_to
        if section == "zones":
            return name in later.named
        if section == "points":
            moved = changed | self._resting_on(later.written_to, through_described_terms=True)
            return name in later.named or self._is_scored_anew(name, later, moved)
        if section == "piece" and not rules:
            users = {user for _, user, _ in self._users.get(name, ())}
            return name in later.named or not changed.isdisjoint(users)
        return False

    def _is_scored_anew(self, source: str, later: LaterChanges, changed: set[str]) -> bool:
        lists = [self._document.get("play")]
        lists += [piece.get("effect") for piece in written_pieces(self._document)]
        behind = {name for steps in lists for name in scored_with(source, steps)}
        for section in ("phases", "actions", "rules"):
            for key, body in self._document.section(section).sections():
                is_described = bool(body.get("about"))
                # Without words of its own, when it applies is for the source's words to say.
                names = scored_with(source, body.get("do") if is_described else body)
                if names and not is_described and (section, bare_name(key.text)) in later.things:
                    return True
                behind |= names
        return not changed.isdisjoint(behind)

    def _names_a_change(self, text: str, later: LaterChanges) -> bool:
        return (
            _mentions(text, later.removed)
            or _denies(text, later.added)
            or (_has_number(text) and _mentions(text, later.pieces))
        )

    def _old_options(self, rank: int) -> dict[str, Atom]:
        """For each option that has changed since that file, the value that it then had."""
        written = self._document.section("options")
        old = {name: written.section(name).value("default") for name in self._options}
        for change in reversed(self._after(rank)[0].changes):
            is_a_default = change.path[0] == "options" and change.path[2:] == ("default",)
            if is_a_default and isinstance(change.old, Scalar):
                old[change.path[1]] = change.old.value
        return old

    def _allows_for(self, text: str, option: str) -> bool:
        """Whether the text has the option in its braces or brackets."""
        gaps = " ".join(re.findall(r"\{[^{}]*\}|\[if [^:\]]*:", text))
        names = self._resting_on({option}, through_described_terms=True)
        return not names.isdisjoint(re.findall(r"\w+", gaps))

    def _misses_an_option(self, text: str, names: set[str], rank: int) -> bool:
        for option, old in self._old_options(rank).items():
            now = self._options.get(
                option, self._document.section("options").section(option).value("default")
            )
            # One number for another matters only if it is stated, or if a 0 turns a rule off.
            is_a_switch = 0 in (old, now) and self._is_compared(option)
            is_a_number = type(old) in (int, float) and not is_a_switch
            if (is_a_number and not _has_number(text, old)) or self._allows_for(text, option):
                continue
            if not names.isdisjoint(self._resting_on({option}, through_described_terms=False)):
                return True
        return False

    def _is_compared(self, option: str) -> bool:
        texts = (node.text for node in rule_nodes(self._document) if isinstance(node, Scalar))
        return any(re.search(rf"\b{option} *(is|<|>)", text) for text in texts)
