"""Tells the author of a variant that it does nothing, or has a key in the wrong place."""

from dataclasses import replace

from ..base.document import Mapping, duplicate, mappings, same
from ..base.problems import Place, Problem, Problems, RulesError
from ..formats.comments import read_with_comments
from ..formats.shorthand import expand_shorthand
from .merge import Merger

_NAMED_THINGS = ("options", "zones", "variables", "terms", "actions", "phases", "rules")


def changes_nothing(variant: Mapping, base: Mapping, cites_at: Place) -> Problem:
    message, source = "this variant changes nothing", variant.place.source
    if meant := read_with_comments(source):
        merger = Merger(Problems(), duplicate(base))
        expand_shorthand(meant)
        for key in {"extends", "include"} & set(meant.entries):
            meant.drop(key)
        try:
            merger.lay(meant, True, set())
        except RulesError:
            merger.changes.clear()
        if changes := [c for c in merger.changes if not (c.old and same(c.old, c.new))]:
            place = Place(source, min(changes, key=lambda change: change.is_addition).place.line)
            hint = "Remove the '# ' from this line, and from the headings that it stands under."
            message += ": a line that starts with '#' is only a comment"
            return Problem("no-change", message, place, hint, "warning")
    hint = "It plays just as its base does. Give something in it a new value."
    return Problem("no-change", message, cites_at, hint, "warning")


def with_its_headings(problem: Problem, merged: Mapping) -> Problem:
    """A key that is not known where it stands may be the name of something in the game."""
    if problem.code != "unknown-key":
        return problem
    name = problem.place.word
    for path, mapping in mappings(merged):
        is_named = path[-1:] in (("list",), ("points",)) or path == ("components",)
        if name in mapping.entries and (is_named or (len(path) == 1 and path[0] in _NAMED_THINGS)):
            lines = [f"{'  ' * depth}{key}:" for depth, key in enumerate((*path, name), 1)]
            hint = "\n".join([f"The game's '{name}' goes under these headings:", *lines])
            return replace(problem, hint=f"{hint} …")
    return problem
