"""Finds the names that decide when a source of points is scored, and how much."""

from collections.abc import Iterator

from ..base.document import Mapping, Node, listed
from .later_changes import names_in, rule_nodes, written_to

_INNER = ("do", "then", "else")


def _own_nodes(step: Node) -> list[Node]:
    """Without the steps inside it."""
    if not isinstance(step, Mapping):
        return [step]
    own = {key: node for key, node in step.entries.items() if key not in _INNER}
    return list(rule_nodes(Mapping(step.place, own, step.keys)))


def _steps(node: Node | None, around: list[Node]) -> Iterator[tuple[list[Node], list[Node]]]:
    """Each step's own nodes, and those of the steps that it is inside."""
    for step in listed(node):
        own = _own_nodes(step)
        yield own, around
        if isinstance(step, Mapping):
            for key in _INNER:
                yield from _steps(step.get(key), around + own)


def scored_with(source: str, steps: Node | None) -> set[str]:
    """Those in the steps that name it, around those, and in the steps that give them values."""
    found = list(_steps(steps, []))
    names: set[str] = set()
    givers = []
    for own, around in found:
        if source in names_in(own):
            names |= names_in(own + around)
        elif isinstance(step := own[0], Mapping) and not step.get("score"):
            givers.append((written_to(own) | step.section("let").entries.keys(), own + around))
    while more := [nodes for given, nodes in givers if given & names and names_in(nodes) - names]:
        names |= names_in(node for nodes in more for node in nodes)
    return names
