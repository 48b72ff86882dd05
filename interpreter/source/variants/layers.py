"""Follows `extends`, `include` and stacked variants to one merged document."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..base import bundled, limits
from ..base.document import Atom, Mapping, Node, Scalar, places, scalars, size, word
from ..base.files import read_source
from ..base.problems import Place, Problems, Source, refusal, suggest
from ..base.references import check_is_rules, parent_path, part_path, path_inside, with_suffix
from ..formats.outline import written_pieces
from ..formats.schema import check_schema, ink_for
from ..formats.shorthand import expand_shorthand
from ..formats.yaml_reader import read_yaml
from .changes import Change
from .merge import Merger
from .slips import changes_nothing, with_its_headings

# A bundled name, a path, or text. Text without a path may use bundled files only.
Reference: TypeAlias = str | os.PathLike[str] | Source
# How many times over its limits a game may grow when its short forms are written out.
_LONG_FORMS = 6


@dataclass(eq=False)
class _Layer:
    document: Mapping
    bases: list["_Layer"]
    is_variant: bool
    folder: Path | None
    cites_at: Place
    # Whether it does something even if it has no rules of its own.
    brings_others: bool

    def lineage(self) -> list["_Layer"]:
        """Every file that this one rests on, then itself."""
        return list(dict.fromkeys([*self.bases, self]))


class PieceSetting(NamedTuple):
    # As it was typed: `knight.cost`.
    name: str
    component: str
    piece: str
    attribute: str
    value: Atom
    source: Source


@dataclass
class Merged:
    """All the files of a game as one document, with a record of which file changed what."""

    document: Mapping
    additions: dict[tuple[str, ...], Place]
    # The files that each hold a game's or a variant's own rules, base first.
    own_sources: list[Source]
    variant_sources: set[Source]
    paths: list[Path]
    card_lists: set[Source] = field(default_factory=set)
    # Where the last file that is not bundled names what it builds on.
    author_line: Place | None = None
    piece_settings: list[PieceSetting] = field(default_factory=list)
    # For each rule file and card list, the folder in which its pictures must lie.
    folders: dict[Source, Path | None] = field(default_factory=dict)
    # What the game says of itself, and then each variant.
    summaries: dict[Source, str] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    # If a save holds these rules, its format.
    save_format: int = 0

    @property
    def guessed_sources(self) -> list[Source]:
        """The files whose encoding had to be guessed."""
        return [source for source in self.folders if source.code_page]

    def from_variant(self, place: Place) -> bool:
        """Whether a variant wrote this, a spreadsheet that came with one, or `--set`."""
        settings = [setting.source for setting in self.piece_settings]
        return place.source in self.variant_sources or place.source in settings

    def is_changed(self, node: Node | None) -> bool:
        """Whether a variant had a hand in any of it."""
        return node is not None and any(map(self.from_variant, places(node)))

    def is_latest(self, place: Place) -> bool:
        """Whether the author at work wrote this: a variant's, or if there is none the game's."""
        return place.source in (self.variant_sources or self.own_sources)


def merge_files(game: Reference, variants: Iterable[Reference], problems: Problems) -> Merged:
    loader = _Loader(problems)
    top = loader.load(game, bundled.games() | bundled.variants(), "game")
    layers = top.lineage()
    names = [top.document.text("name")]
    for reference in variants:
        variant = loader.load(reference, bundled.variants(), "variant")
        _check_fits(variant, layers, variant.document.place)
        if variant not in layers:
            names.append(variant.document.text("name"))
        variant.is_variant = True
        layers = list(dict.fromkeys([*layers, *variant.lineage()]))
    card_lists = loader.inline_card_lists(layers)
    folders = {layer.document.place.source: layer.folder for layer in layers} | card_lists
    own = [layer for layer in layers if layer not in loader.included]
    summaries = {layer.document.place.source: text for layer in own if (text := _summary(layer))}
    merger = Merger(problems, Mapping(top.document.place))
    for index, layer in enumerate(layers):
        rivals = [
            other for other in layers[:index] if other.is_variant and other not in layer.bases
        ]
        stacked = {other.document.place.source for other in rivals}
        changes = len(merger.changes)
        merger.lay(layer.document, layer.is_variant, stacked)
        is_idle = len(merger.changes) == changes and not layer.brings_others
        if layer.is_variant and is_idle and not (problems.has_errors or rivals):
            problems.add(changes_nothing(layer.document, merger.merged, layer.cites_at))
    problems.revise(lambda problem: with_its_headings(problem, merger.merged))
    if len(names) > 1:
        place = top.document.place
        merger.merged.put(word("name", place), word(" + ".join(filter(None, names)), place))
    return Merged(
        merger.merged,
        merger.additions,
        [layer.document.place.source for layer in own],
        {p.source for layer in layers if layer.is_variant for p in places(layer.document)},
        loader.paths,
        set(card_lists),
        next((x.cites_at for x in reversed(layers) if not bundled.is_bundled(x.cites_at)), None),
        folders=folders,
        summaries=summaries,
        changes=merger.changes,
    )


def _summary(layer: _Layer) -> str:
    name, about = layer.document.text("name"), layer.document.text("about")
    return f"{name}: {about}" if layer.is_variant and name and about else about


def read_merged(source: Source, problems: Problems, save_format: int) -> Merged:
    """Rules that were merged earlier and written out in their long forms, as a save holds them.

    They are nobody's own file, so what the game never uses goes unchecked, as it did in a part.
    """
    document = read_yaml(source, problems, headroom=_LONG_FORMS)
    for piece in written_pieces(document):
        # The first release saved a sheet's colours as they were typed.
        if colour := piece.scalar("colour"):
            ink = ink_for(colour.text)
            piece.entries["colour"] = Scalar(colour.place, ink, ink or "null")
    check_schema(document, "ruleset", problems)
    expand_shorthand(document)
    for _, component in document.section("components").sections():
        if file := component.section("list").scalar("file"):
            path_inside(None, file)  # refuses it: a save holds its cards, and has no folder
    summaries = {source: document.text("about")} if document.get("about") else {}
    return Merged(document, {}, [], set(), [], summaries=summaries, save_format=save_format)


def merge_cited(names: list[Scalar], citing: Path, problems: Problems) -> Merged:
    """Merge the game and variants that a file names, as `extends` would find them."""
    paths = [parent_path(name, citing) for name in names]
    for name, path in zip(names, paths, strict=True):
        check_is_rules(read_source(path, name.place), name.place)
    return merge_files(paths[0], paths[1:], problems)


def _check_fits(variant: _Layer, layers: list[_Layer], place: Place) -> None:
    roots = [base for base in variant.bases if not base.is_variant]
    if variant.is_variant and not any(root in layers for root in roots[-1:]):
        owner = next(b for b in reversed(roots) if b.document.text("name")).document.text("name")
        if any(layer.document.text("name") == owner for layer in layers):
            # The game in play is a copy of the variant's base, so the base itself is left out.
            variant.bases = [base for base in variant.bases if base.is_variant]
            return
        message = f"this is a variant of {owner}, not of the game being played"
        hint = (
            "See 'cardrules list'. An edited copy of that game takes its variants "
            "once 'cardrules diff --as-variant' has made a variant of it."
        )
        raise refusal("wrong-base", message, place, hint)
    if (
        not variant.is_variant
        and "play" in variant.document.entries
        and "players" in variant.document.entries
    ):
        message = "this is a whole game, not a variant"
        raise refusal("wrong-base", message, place, "Only variants can be stacked on a game.")


class _Loader:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.layers: dict[Path, _Layer] = {}
        self.reading: list[Path] = []
        self.included: set[_Layer] = set()
        self.paths: list[Path] = []
        self.values = 0

    def load(self, reference: Reference, names: dict[str, Path], noun: str) -> _Layer:
        if isinstance(reference, Source):
            return self.layer(reference, reference.path)
        text = os.fspath(reference)
        if isinstance(reference, str) and text in names:
            return self.file(names[text], None)
        path = with_suffix(Path(text))
        if not os.path.lexists(path):
            beside = path.parent.glob("*.y*ml") if os.path.isdir(path.parent) else []
            known = [*names, *sorted(map(str, beside))]
            hint = suggest(text, known, "Give a file's path, or a name from 'cardrules list'.")
            raise refusal(
                "no-file", f"there is no {noun} or file '{text}'", Place(Source(text)), hint
            )
        return self.file(path, None)

    def file(self, path: Path, cited_at: Place | None) -> _Layer:
        identity = Path(os.path.realpath(path))
        if cited_at and identity in self.reading:
            circle = " → ".join(step.name for step in [*self.reading, identity])
            message = f"these files build on each other in a circle: {circle}"
            hint = "One of them must stand on its own."
            if self.reading[-1] == identity:
                hint = "This file names itself. Name the game that it changes."
            raise refusal("cycle", message, cited_at, hint)
        if identity not in self.layers:
            if len(self.layers) + len(self.reading) >= limits.FILES:
                message = f"a game may be made of at most {limits.FILES} files"
                raise refusal("limit", message, cited_at or Place(Source(str(path))), "Join some.")
            source = read_source(path, cited_at)
            if cited_at:
                check_is_rules(source, cited_at)
            self.paths.append(path)
            self.reading.append(identity)
            self.layers[identity] = self.layer(source, path)
            self.reading.pop()
        return self.layers[identity]

    def layer(self, source: Source, path: Path | None) -> _Layer:
        document = read_yaml(source, self.problems)
        if {"game", "cases"} <= set(document.entries):
            hint = "Run it with 'cardrules test', or play on from it with 'cardrules play --from'."
            raise refusal("not-rules", "this is a scenario, not a game", document.place, hint)
        self.count_values(size(document), document.place)
        # The tests check the bundled files; skipping them here halves the start-up time.
        if path is None or bundled.RULESETS not in path.parents:
            check_schema(document, "ruleset", self.problems)
        expand_shorthand(document)
        folder = path.parent if path else None
        bases: list[_Layer] = []
        parents = scalars(document.get("extends"))
        for name in parents:
            parent = self.file(parent_path(name, path), name.place)
            if bases:
                _check_fits(parent, bases, name.place)
            bases += parent.lineage()
        for name in scalars(document.get("include")):
            part = self.file(part_path(name, folder), name.place)
            self.included.add(part)
            bases += part.lineage()
        brings_others = len(parents) > 1 or any(map(document.get, ("include", "order")))
        cites = document.keys.get("extends") or document.keys.get("include") or document
        for key in {"extends", "include"} & set(document.entries):
            document.drop(key)
        if not parents and "extends" in self.problems.dropped:
            self.problems.raise_errors()
        bases = list(dict.fromkeys(bases))
        return _Layer(document, bases, bool(parents), folder, cites.place, brings_others)

    def inline_card_lists(self, layers: list[_Layer]) -> dict[Source, Path | None]:
        """Lists are read last, since what a cell means can rest on all the rule files.

        Gives each with the folder of the rule file that names it.
        """
        cited = [
            (key.text, component, path_inside(layer.folder, file), layer.folder)
            for layer in layers
            for key, component in layer.document.section("components").sections()
            if (file := component.section("list").scalar("file"))
        ]
        if not cited:
            return {}
        from ..card_lists.inline import Citation, inline_card_lists  # it would slow every start

        if len(self.paths) + len(cited) > 2 * limits.FILES:
            message = f"a game may read at most {limits.FILES} spreadsheets"
            raise refusal("limit", message, cited[-1][1].keys["list"].place, "Join some.")
        self.paths += [path for _, _, path, _ in cited]
        citations = [Citation(name, component, path) for name, component, path, _ in cited]
        lists = inline_card_lists(citations, [layer.document for layer in layers], self.problems)
        sources = {}
        for pieces, (*_, folder) in zip(lists, cited, strict=True):
            # A label that only repeats a card's name is not the author's to pay for.
            self.count_values(size(pieces) - 2 * len(pieces.entries), pieces.place)
            sources[pieces.place.source] = folder
        return sources

    def count_values(self, values: int, place: Place) -> None:
        """The files share one limit, because a saved game holds them all as one."""
        self.values += values
        if self.values > limits.VALUES:
            message = f"the game's files hold more than the limit of {limits.VALUES:,} values"
            raise refusal("limit", message, place, "Remove what the game does not use.")
