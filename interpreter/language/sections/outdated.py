"""Finds the descriptions that a later file, or a changed option, may have made untrue.

A *description* is an `about`, a `why`, a `prompt` or a card's `text`. There is one rule, and it
never reads the description's words, so it works in any language:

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
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from ...source.base.document import (
    Mapping,
    Node,
    Scalar,
    duplicate,
    is_null,
    listed,
    word,
    words_in,
)
from ...source.base.problems import Place, Source
from ...source.formats import outline
from ...source.formats.outline import rule_nodes
from ...source.variants.layers import Merged
from ...words.text import say
from ..symbols.catalog import Catalog
from ..symbols.readings import Thing
from .gaps import gaps_in, texts_in
from .later_changes import MENTIONS, REMOVED, SETTERS, SIGHT, LaterChanges, set_beside, things_at

# Saves and copies hold these very words, in place of an outdated `about` or `text`.
IN_PLACE_OF_A_TEXT = "Changed by a house rule. See the rules."
_KEYS = ("about", "text", "why", "prompt")
_STEPS, _SCORING = ("phases", "actions"), Thing("scoring", "")


@dataclass(eq=False)
class _Passage:
    """Some rules, with the description that stands for them if they have one."""

    thing: Thing
    text: Scalar | None
    nodes: list[Node]
    # What it rests on, besides what its nodes name.
    rests_on: set[Thing]
    gaps: set[Thing] = field(default_factory=set)
    # The changes that have reached it.
    changes: set[Thing] = field(default_factory=set)


class Outdated:
    """`text in outdated` says whether that description is. `options` are those of `--set`."""

    def __init__(self, merged: Merged, catalog: Catalog, options: Collection[str] = ()) -> None:
        self._merged, self._catalog, self._readings = merged, catalog, catalog.readings
        self._later = LaterChanges(merged, catalog, options)
        self._summaries = {source: self._summary(source) for source in merged.summaries}
        is_stacked = len(merged.folders) > 1 or self._later.when
        passages = [*self._passages(), *self._summaries.values()] if is_stacked else []
        self._spread(passages)
        self.texts = {p.text for p in passages if p.text and self._is_outdated(p, p.text)}
        self.texts |= {
            t for t in texts_in(merged.document, "about") if t.text == IN_PLACE_OF_A_TEXT
        }

    def __contains__(self, text: Node | None) -> bool:
        return text in self.texts

    def left_out(self) -> Mapping:
        """The merged rules without their outdated descriptions."""
        document = duplicate(self._merged.document)
        for node in (node for node in rule_nodes(document) if isinstance(node, Mapping)):
            for key in (key for key in _KEYS if node.get(key) in self.texts):
                if key in ("about", "text"):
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
                text, rank = passage.text.text, self._later.rank(passage.text)
                later = {thing for thing, when in self._later.when.items() if when > rank}
                is_the_games = _SCORING in passage.rests_on and source in self._merged.own_sources
                is_older = is_the_games and later - passage.gaps
                found.append(say("Before the house rules: {summary}", text) if is_older else text)
        return found

    def keeps_the_aim(self) -> bool:
        """Whether the game has a summary of its own that still holds."""
        return any(_SCORING in p.rests_on and p.text not in self for p in self._summaries.values())

    def _is_outdated(self, passage: _Passage, text: Scalar) -> bool:
        rank = self._later.rank(text)
        if passage.thing not in passage.gaps and self._later.rank(*passage.nodes) > rank:
            return True
        # Only a variable's or a score's description speaks of how a value comes about.
        ignored = "" if passage.thing.section in ("variables", "points") else SETTERS
        return any(self._later.when[t] > rank for t in passage.changes if t.section != ignored)

    def _passages(self) -> Iterator[_Passage]:
        document, scored_with = self._catalog.document, self._scored_with()
        for thing, body in self._catalog.bodies.items():
            # What a zone or a source of points is for lies in its uses.
            uses = [Thing(MENTIONS, thing.name)] * (thing.section in ("zones", "points"))
            more = [thing, *uses, *scored_with.get(thing, ())]
            if thing.section != "options":
                yield self._passage(thing, body.scalar("about"), _covered_by(body), more)
        # Each source of points has a description of its own, for what it is worth.
        scoring = document.section("scoring")
        winning = [node for key, node in scoring.items() if key.text not in ("points", "about")]
        endings = rule_nodes(*winning, document.get("ends_when"), document.get("stalemate"))
        yield self._passage(_SCORING, scoring.scalar("about"), endings, [_SCORING])
        for step in (step for step in outline.written_steps(document) if step.get("about")):
            yield self._passage(Thing("steps", ""), step.scalar("about"), _covered_by(step))
        for node in (node for node in rule_nodes(document) if isinstance(node, Mapping)):
            # A prompt leaves it to the table to show what can be picked, but may say how many.
            picks = [
                node,
                *node.section("pick").entries.values(),
                *node.section("choose").entries.values(),
            ]
            counts = [pick.entries.get("count") for pick in picks if isinstance(pick, Mapping)]
            for key, nodes in (
                ("why", map(node.entries.get, outline.EXPLAINED)),
                ("prompt", counts),
            ):
                if text := node.scalar(key):
                    yield self._passage(Thing("whys", ""), text, rule_nodes(*nodes))
        yield from self._card_texts(document)

    def _card_texts(self, document: Mapping) -> Iterator[_Passage]:
        """A card's text says what it does. If it does nothing, it says how the rules treat it."""
        lists = (c.section("list") for _, c in document.section("components").sections())
        names = {piece: key.text for pieces in lists for key, piece in pieces.sections()}
        for piece in (piece for piece in outline.written_pieces(document) if piece.get("text")):
            nodes = list(rule_nodes(*map(piece.entries.get, outline.ABILITIES)))
            read = set(self._readings.used_in(nodes)) if nodes else self._catalog.used
            values = (node for key, node in piece.items() if ("attributes", key.text) in read)
            more = set() if nodes else {Thing(MENTIONS, names.get(piece, ""))}
            yield _Passage(Thing("cards", ""), piece.scalar("text"), [*nodes, *values], more)

    def _summary(self, source: Source) -> _Passage:
        """A variant's rests on what now stands in the places that it changed."""
        thing, text = Thing("summaries", ""), word(self._merged.summaries[source], Place(source))
        if source not in self._merged.variant_sources:
            return self._passage(thing, text, [], [_SCORING])
        edits = [change for change in self._later.edits if change.place.source is source]
        nodes = [change.parent.entries.get(change.path[-1]) for change in edits]
        for section in [c.new for c in edits if len(c.path) == 1 and isinstance(c.new, Mapping)]:
            # A later variant may add to a section that this one began.
            nodes = [node for node in nodes if node is not section]
            nodes += [n for n in section.entries.values() if n.place.source is source or is_null(n)]
        options = [t for change in edits for t in things_at(change) if t.section == "options"]
        return self._passage(thing, text, rule_nodes(*nodes), options)

    def _passage(
        self, thing: Thing, text: Scalar | None, nodes: Iterable[Node], more: Iterable[Thing] = ()
    ) -> _Passage:
        passage, readings = _Passage(thing, text, list(nodes), set(more)), self._readings
        if text is None:
            return passage
        named = [t.name for t in readings.used_in(passage.nodes) if t.section in _STEPS]
        for variable in readings.set_in(passage.nodes):
            passage.rests_on |= {set_beside(name, variable) for name in (thing.name, *named)}
        filled = readings.used_in([text])  # the braces of a `why`
        for gap in filter(None, (self._catalog.gap(found[1]) for found in gaps_in(text.text))):
            if gap.expr and not gap.expr.reads_state:
                filled += readings.used_in([gap.text])
            else:  # a change may be why it cannot be filled in
                passage.rests_on |= set(readings.used_in([gap.text]))
                passage.rests_on |= {Thing(REMOVED, name) for name in words_in(gap.text)}
        for used in filled:
            if used not in passage.gaps and used.section == "terms":
                filled += readings.used_in(rule_nodes(self._catalog.bodies.get(used)))
            passage.gaps.add(used)
        return passage

    def _scored_with(self) -> dict[Thing, list[Thing]]:
        """For each source of points, what is used in the backward slice of the steps that score it.

        That is those steps, the conditions round them, and the steps that give them their values.
        """
        document, readings = self._catalog.document, self._readings
        bodies = (body for body in self._catalog.bodies.values() if body.get("do"))
        # Without words of its own, when a rule applies is for the source's description to say.
        roots = [body.get("do") if body.get("about") else body for body in bodies]
        roots += [document.get("play"), *self._catalog.effects.values()]
        found: dict[Thing, list[Thing]] = defaultdict(list)
        for root in roots:
            steps: list[tuple[Node, list[Thing]]] = [(step, []) for step in listed(root)]
            needs: dict[Thing, list[Thing]] = defaultdict(list)
            for step, around in steps:
                nodes = list(rule_nodes(outline.own_part(step)))
                used = readings.used_in(nodes)
                steps += [(inner, around + used) for inner in outline.inner_steps(step)]
                for thing in {*readings.set_in(nodes), *(t for t in used if t.section == "points")}:
                    needs[thing] += around + used
            for source in (thing for thing in needs if thing.section == "points"):
                left, reached = dict(needs), [source]
                for thing in reached:
                    reached += left.pop(thing, ())
                found[source] += reached
        return found

    def _spread(self, passages: list[_Passage]) -> None:
        users: dict[Thing, list[_Passage]] = defaultdict(list)
        for passage in passages:
            # To shuffle the cards does not rest on each card: the box says what those are.
            named = self._readings.used_in(passage.nodes)
            used = {thing for thing in named if thing.section != "components"} | passage.rests_on
            used |= {Thing(REMOVED, t.name) for t in used if t.section == "phases"}
            used |= {Thing(SETTERS, t.name) for t in used if t.section == "variables"}
            if passage.thing.section not in ("terms", "whys"):  # a value is the same for all to see
                used |= {Thing(SIGHT, t.name) for t in used if t.section == "zones"}
            for thing in used:
                users[thing].append(passage)
        # A phase or an action with an `about` has a paragraph of its own, to tell of its changes.
        apart = {p.thing for p in passages if p.thing.section in _STEPS and p.text}
        pending = [(thing, {thing}) for thing in self._later.when]
        for thing, changes in pending:
            for user in users.get(thing, ()):
                is_told_elsewhere = thing in apart and thing != user.thing
                if not is_told_elsewhere and (new := changes - user.gaps - user.changes):
                    user.changes |= new
                    if user.thing.section in ("terms", *_STEPS):
                        pending.append((user.thing, new))


def _covered_by(described: Node) -> list[Node]:
    """Its rules, but for messages, and the steps that have an `about` of their own."""
    nodes = list(rule_nodes(described))
    steps = (node for node in nodes[1:] if isinstance(node, Mapping))
    apart = set(rule_nodes(*(s for s in steps if s.get("about") or outline.is_news(s))))
    return [node for node in nodes if node not in apart]
