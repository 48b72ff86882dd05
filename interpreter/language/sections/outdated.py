"""Finds the descriptions that a later file, or a changed option, may have made untrue.

A *description* is an `about`, a `why` or a card's `text`. There is one rule, and it never reads
the description's words, so it works in any language:

    A description is outdated if something that it rests on has changed since it was written,
    and it has no gap for that.

It rests on the rules beside it, on the terms that those use, and on the phases and actions that
they run and that have no `about` of their own. For example:

    deal_out: {about: Each player gets five cards., do: {deal: hand_size, from: deck, to: hand}}

`--set hand_size=2` outdates this `about`, but not 'Each player gets {hand_size} cards.'

A part, such as `tricks`, leaves terms for a game to fill in, and its descriptions allow for that.
So a game outdates one of them only by rewriting the rules beside it, or by changing an option.

Changes spread up the graph of uses that the checker has recorded, until nothing more is reached.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ...source.base.document import (
    Mapping,
    Node,
    Scalar,
    bare_name,
    duplicate,
    is_null,
    listed,
    scalars,
    walk,
    word,
)
from ...source.base.problems import Place, Source
from ...source.formats.outline import (
    ABILITIES,
    EXPLAINED,
    WORDING,
    inner_steps,
    own_part,
    rule_nodes,
    written_pieces,
    written_steps,
)
from ...source.variants.changes import Change
from ...source.variants.layers import Merged
from ...words.text import say
from ..expressions.check import words_in
from ..symbols.catalog import Catalog
from ..symbols.readings import Thing
from .gaps import gaps_in

# Saves hold these very words, in place of a card's outdated text.
IN_PLACE_OF_A_TEXT = "Changed by a house rule. See the rules."
_NOT_RULES = ("strategies", "measures", "group", "order")
_STEPS = ("phases", "actions")
# Besides a thing itself, these can change about it: who sees a zone; which rules give a variable
# its value; and which rules name a thing at all.
_SIGHT, _SETTERS, _MENTIONS = "sight", "setters", "mentions"


@dataclass(eq=False)
class _Passage:
    """Some rules, with the description that stands for them if they have one."""

    thing: Thing
    text: Scalar | None
    nodes: list[Node]
    # What it rests on, besides what its nodes name.
    rests_on: set[Thing] = field(default_factory=set)
    gaps: set[Thing] = field(default_factory=set)
    changes: set[Thing] = field(default_factory=set)

    @property
    def passes_changes_on(self) -> bool:
        """A phase or an action with an `about` has a paragraph of its own, to tell of them."""
        section = self.thing.section
        return section == "terms" or (section in _STEPS and not self.text)


class Outdated:
    """`options` are those that `--set` changed. A file's *rank* is its place in the stack."""

    def __init__(self, merged: Merged, catalog: Catalog, options: Collection[str] = ()) -> None:
        self._merged, self._catalog, self._readings = merged, catalog, catalog.readings
        self._ranks = {source: rank for rank, source in enumerate(merged.folders)}
        self._last = len(self._ranks) + 1
        self._ranks |= {setting.source: self._last for setting in merged.piece_settings}
        self._edits = [
            change
            for change in merged.changes
            if WORDING.isdisjoint(change.path[2:]) and change.path[0] not in _NOT_RULES
        ]
        # For each thing that has changed, the rank at which it last did.
        self._changed = dict(sorted(self._changes(options), key=lambda change: change[1]))
        self._summaries = {source: self._summary(source) for source in merged.summaries}
        passages = (
            [*self._passages(), *self._summaries.values()]
            if len(self._ranks) > 1 or options
            else []
        )
        self._spread(passages)
        self.texts = {p.text for p in passages if p.text and self._is_outdated(p, p.text)}

    def __contains__(self, text: Node | None) -> bool:
        return text in self.texts

    def left_out(self, *keys: str) -> Mapping:
        """The merged rules without the outdated descriptions under these keys."""
        document = duplicate(self._merged.document)
        for node in rule_nodes(document) if self.texts else ():
            if isinstance(node, Mapping):
                for key in (key for key in keys if node.get(key) in self.texts):
                    if key == "text":
                        node.entries[key] = word(IN_PLACE_OF_A_TEXT, node.place)
                    else:
                        node.drop(key)
        return document

    def summaries(self) -> list[str]:
        """What the game and each variant say of themselves, as far as that still holds.

        The game's own gives the aim, so only a change to the scoring removes it. As it may speak
        of any other rule too, it says that it is older than any other change.
        """
        found = []
        for source, passage in self._summaries.items():
            if passage.text and passage.text not in self.texts:
                text, rank = passage.text.text, self._ranks.get(source, 0)
                later = {thing for thing, since in self._changed.items() if since > rank}
                is_the_games = source in self._merged.own_sources and self._is_the_games(source)
                is_older = is_the_games and later - passage.gaps
                found.append(say("Before the house rules: {summary}", text) if is_older else text)
        return found

    def keeps_the_aim(self) -> bool:
        """Whether the game has a summary of its own that still holds."""
        own = (p for source, p in self._summaries.items() if self._is_the_games(source))
        return any(passage.text not in self.texts for passage in own)

    def _is_the_games(self, source: Source) -> bool:
        return source not in self._merged.variant_sources

    def _rank(self, *nodes: Node) -> int:
        return max((self._ranks.get(node.place.source, 0) for node in nodes), default=0)

    def _is_outdated(self, passage: _Passage, text: Scalar) -> bool:
        rank = self._rank(text)
        if passage.thing not in passage.gaps and self._rank(*passage.nodes) > rank:
            return True
        # Only a variable's or a score's description speaks of how a value comes about.
        ignored = "" if passage.thing.section in ("variables", "points") else _SETTERS
        return any(self._changed[t] > rank for t in passage.changes if t.section != ignored)

    def _changes(self, options: Collection[str]) -> Iterator[tuple[Thing, int]]:
        """Each thing that has changed, with the rank at which it did."""
        catalog = self._catalog
        yield from ((Thing("options", name), self._last) for name in options)
        yield from ((Thing("words", s.piece), self._last) for s in self._merged.piece_settings)
        for key, option in catalog.document.section("options").sections():
            if (default := option.get("default")) and self._rank(default) > self._rank(key):
                yield Thing("options", key.text), self._rank(default)
        for change in self._edits:
            rank, new = self._rank(change.new), list(rule_nodes(change.new))
            names = {thing.name for thing in self._readings.used_in(new)}
            # What was replaced has never been checked, so we go by the names in it.
            names |= {
                name
                for old in rule_nodes(change.old)
                for name in words_in(old)
                if isinstance(old, Scalar)
            }
            if change.path[0] != "options" and not _is_of_a_value(change):
                yield from ((Thing(_MENTIONS, name), rank) for name in names)
            yield from (
                (Thing(_SETTERS, t.name), rank)
                for t in self._readings.set_in(new)
                if t.section == "variables"
            )
            yield from ((thing, rank) for thing in _things_at(change))
        for _, rule in catalog.document.section("rules").sections():
            rank, set_here = self._rank(*rule_nodes(rule)), self._readings.set_in(rule_nodes(rule))
            if self._merged.is_changed(rule):
                for name in scalars(rule.get("instead_of")):
                    yield from ((Thing(s, name.text), rank) for s in _STEPS)
                for name in (*scalars(rule.get("before")), *scalars(rule.get("after"))):
                    yield from ((_set_beside(name.text, thing), rank) for thing in set_here)

    def _passages(self) -> Iterator[_Passage]:
        document, scoring = self._catalog.document, self._catalog.document.section("scoring")
        scoring_steps = self._scoring_steps()
        for thing, body in self._catalog.bodies.items():
            passage = self._passage(thing, body.scalar("about"), _covered_by(body))
            passage.rests_on |= {thing}
            if thing.section in ("zones", "points"):
                passage.rests_on |= {Thing(_MENTIONS, thing.name)}
                passage.rests_on |= set(self._readings.used_in(scoring_steps.get(thing, ())))
            if thing.section != "options":
                yield passage
        # Each source of points has a description of its own, for what it is worth.
        winning = [node for key, node in scoring.items() if key.text not in ("points", "about")]
        endings = rule_nodes(*winning, document.get("ends_when"), document.get("stalemate"))
        passage = self._passage(Thing("scoring", ""), scoring.scalar("about"), list(endings))
        passage.rests_on.add(passage.thing)
        yield passage
        for step in (step for step in written_steps(document) if step.get("about")):
            yield self._passage(Thing("steps", ""), step.scalar("about"), _covered_by(step))
        for node in walk(document):
            if isinstance(node, Mapping) and (why := node.scalar("why")):
                explained = rule_nodes(*map(node.entries.get, EXPLAINED))
                yield self._passage(Thing("whys", ""), why, list(explained))
        yield from self._card_texts()

    def _card_texts(self) -> Iterator[_Passage]:
        """A card's text says what it does. If it does nothing, it says how the rules treat it."""
        lists = (
            c.section("list") for _, c in self._catalog.document.section("components").sections()
        )
        names = {piece: key.text for pieces in lists for key, piece in pieces.sections()}
        for piece in written_pieces(self._catalog.document):
            if text := piece.scalar("text"):
                nodes, name = (
                    list(rule_nodes(*map(piece.entries.get, ABILITIES))),
                    names.get(piece, ""),
                )
                read = self._readings.used_in(nodes) if nodes else self._catalog.used
                values = [
                    piece.entries.get(key) for section, key in read if section == "attributes"
                ]
                passage = self._passage(Thing("cards", name), text, [*nodes, *rule_nodes(*values)])
                passage.rests_on = set() if nodes else {Thing(_MENTIONS, name)}
                yield passage

    def _summary(self, source: Source) -> _Passage:
        text = word(self._merged.summaries[source], Place(source))
        if self._is_the_games(source):
            passage = self._passage(Thing("summaries", ""), text, [])
            passage.rests_on = {Thing("scoring", "")}
            return passage
        # A variant's rests on what now stands in the places that it changed.
        edits = [change for change in self._edits if change.place.source is source]
        nodes = [change.parent.entries.get(change.path[-1]) for change in edits]
        for section in [c.new for c in edits if len(c.path) == 1 and isinstance(c.new, Mapping)]:
            # A later variant may add to a section that this one began.
            nodes = [node for node in nodes if node is not section]
            nodes += [n for n in section.entries.values() if n.place.source is source or is_null(n)]
        passage = self._passage(Thing("summaries", ""), text, list(rule_nodes(*nodes)))
        passage.rests_on |= {t for c in edits for t in _things_at(c) if t.section == "options"}
        return passage

    def _passage(self, thing: Thing, text: Scalar | None, nodes: list[Node]) -> _Passage:
        passage, readings = _Passage(thing, text, nodes), self._readings
        if text is None:
            return passage
        named = [t.name for t in readings.used_in(nodes) if t.section in _STEPS]
        for variable in readings.set_in(nodes):
            passage.rests_on |= {_set_beside(name, variable) for name in (thing.name, *named)}
        filled = readings.used_in([text])  # the braces of a `why`
        for found in gaps_in(text.text) if thing.section != "cards" else ():
            if gap := self._catalog.gaps.get(" ".join(found[1].split())):
                if gap.expr and not gap.expr.reads_state:
                    filled += readings.used_in([gap.text])
                else:  # a change may be why it cannot be filled in
                    passage.rests_on |= {*readings.used_in([gap.text])}
                    passage.rests_on |= {Thing("removed", name) for name in words_in(gap.text)}
        for used in filled:
            if used not in passage.gaps and used.section == "terms":
                filled += readings.used_in(rule_nodes(self._catalog.bodies.get(used)))
            passage.gaps.add(used)
        return passage

    def _scoring_steps(self) -> dict[Thing, list[Node]]:
        """For each source of points, the backward slice of the steps that score it.

        That is those steps, the conditions round them, and the steps that give them their values.
        """
        document, readings = self._catalog.document, self._readings
        # Without words of its own, when a rule applies is for the source's description to say.
        roots = [
            b.get("do") if b.get("about") else b
            for t, b in self._catalog.bodies.items()
            if b.get("do")
        ]
        roots += [
            document.get("play"),
            *(piece.get("effect") for piece in written_pieces(document)),
        ]
        found: dict[Thing, list[Node]] = defaultdict(list)
        for root in roots:
            steps: list[tuple[Node, list[Node]]] = [(step, []) for step in listed(root)]
            givers: dict[Thing, list[Node]] = defaultdict(list)
            scorers: dict[Thing, list[Node]] = defaultdict(list)
            for step, around in steps:
                own = list(rule_nodes(own_part(step)))
                steps += [(inner, around + own) for inner in inner_steps(step)]
                for thing in readings.set_in(own):
                    givers[thing] += own + around
                for thing in (t for t in readings.used_in(own) if t.section == "points"):
                    scorers[thing] += own + around
            for source, nodes in scorers.items():
                left = dict(givers)
                for node in nodes:
                    nodes += [n for thing in readings.used_in([node]) for n in left.pop(thing, ())]
                found[source] += nodes
        return found

    def _spread(self, passages: list[_Passage]) -> None:
        users: dict[Thing, list[_Passage]] = defaultdict(list)
        for passage in passages:
            # To roll a die rests on its faces, but to shuffle the cards does not rest on each card.
            used = self._readings.used_in(passage.nodes)
            used = [t for t in used if t.section != "components" or t.name in self._catalog.dice]
            used += [
                Thing(_SETTERS, t.name)
                for t in (*used, *passage.rests_on)
                if t.section == "variables"
            ]
            if passage.thing.section not in ("terms", "whys"):  # a value is the same for all to see
                used += [
                    Thing(_SIGHT, t.name)
                    for t in (*used, *passage.rests_on)
                    if t.section == "zones"
                ]
            for thing in {*used, *passage.rests_on}:
                users[thing].append(passage)
        apart = {p.thing for p in passages if p.thing.section in _STEPS and not p.passes_changes_on}
        pending = [(thing, {thing}) for thing in self._changed]
        for thing, changes in pending:
            for user in users.get(thing, ()):
                is_told_elsewhere = thing in apart and thing not in user.rests_on
                if not is_told_elsewhere and (new := changes - user.gaps - user.changes):
                    user.changes |= new
                    if user.passes_changes_on:
                        pending.append((user.thing, new))


def _covered_by(described: Node) -> list[Node]:
    """Its rules, but for messages, and the steps that have an `about` of their own."""
    nodes = list(rule_nodes(described))
    steps = (node for node in nodes[1:] if isinstance(node, Mapping))
    apart = set(rule_nodes(*(step for step in steps if step.get("about") or _is_news(step))))
    return [node for node in nodes if node not in apart]


def _is_news(step: Mapping) -> bool:
    return bool(step.get("say")) and not step.get("to")


def _set_beside(name: str, variable: Thing) -> Thing:
    """That a rule just before or after this phase or action sets this variable."""
    return Thing(f"set beside {name}", variable.name)


def _is_of_a_value(change: Change) -> bool:
    return change.path[0] == "components" and set(ABILITIES).isdisjoint(change.path)


def _things_at(change: Change) -> Iterator[Thing]:
    """What a variant's edit changes."""
    if is_null(change.new):
        yield Thing("removed", bare_name(change.path[-1]))
    match change.path:
        case ("components", component, "list", piece, *_):
            yield from (Thing("components", component), Thing("words", piece))
        case ("components", component, *_, last):
            yield from (
                Thing("components", component),
                Thing("attributes", last),
                Thing("words", last),
            )
        case ("zones", zone, "seen_by"):
            yield Thing(_SIGHT, zone)
        case ("options", name, key) if key != "default":
            pass
        case ("scoring", *rest):
            yield Thing("scoring", "")
            yield from (Thing("points", name) for name in rest[1:2])
        case (section, name, *_):
            yield Thing(section, bare_name(name))
        case (section,):
            added = change.new.entries if isinstance(change.new, Mapping) else ()
            yield from (Thing(section, bare_name(name)) for name in ("", *added))
