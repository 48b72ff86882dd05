"""Ways through the typed rules that are the same for every kind of node."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar, get_args

from .expressions import Expr, Expression, Term
from .steps import Action, Pick, Procedure, Step

Definition: TypeAlias = Term | Procedure | Action
Node: TypeAlias = Expr | Step | Pick | Definition
T = TypeVar("T")
_STEPS = frozenset(get_args(Step))
_DEFINITIONS = frozenset(get_args(Definition))
_NODES = frozenset([*get_args(Expr), Pick, *_STEPS, *_DEFINITIONS])


def children(node: Node) -> list[Node]:
    """The nodes in it, in the order written, with the definitions that it uses."""
    found: list[Any] = []
    for name in node.__match_args__:
        value = getattr(node, name)
        if type(value) in _NODES:
            found.append(value)
        elif type(value) is list:
            found += [item for item in value if type(item) in _NODES]
    return found


def walk(roots: Iterable[Node], into_definitions: bool = True) -> Iterator[Node]:
    """Every node, each before those in it. A definition is given where it is first used."""
    pending, seen = list(roots)[::-1], set()
    while pending:
        node = pending.pop()
        if type(node) in _DEFINITIONS:
            if node in seen:
                continue
            seen.add(node)
            if not into_definitions:
                yield node
                continue
        yield node
        pending += children(node)[::-1]


def own_nodes(definition: Definition) -> list[Node]:
    """All that is written in it. What it uses is given, once, but not entered."""
    return list(walk(children(definition), into_definitions=False))


def callees_first(roots: Iterable[Node]) -> dict[Definition, list[Node]]:
    """Each definition that these reach, with its nodes. Only a cycle comes before what it uses."""
    done: dict[Definition, list[Node]] = {}
    opened: dict[Definition, list[Node]] = {}
    pending = [(used, False) for used in _definitions(walk(roots, into_definitions=False))[::-1]]
    while pending:
        definition, finished = pending.pop()
        if finished:
            done[definition] = opened[definition]
        elif definition not in opened:
            opened[definition] = own_nodes(definition)
            pending.append((definition, True))
            pending += [(used, False) for used in _definitions(opened[definition])[::-1]]
    return done


def _definitions(nodes: Iterable[Node]) -> list[Definition]:
    return [node for node in nodes if isinstance(node, Term | Procedure | Action)]


def rewritten(node: T, change: Callable[[Expr], Expr | None]) -> T:
    """A copy in which `change` has replaced expressions, outermost first. Definitions stay."""
    tree: Any = node
    if type(tree) is list:
        tree = [rewritten(item, change) for item in tree]
    elif isinstance(node, Expression) and (new := change(tree)):
        tree = new
    elif isinstance(node, Expression) or type(tree) in _STEPS:
        fields = {name: rewritten(getattr(tree, name), change) for name in tree.__match_args__}
        tree = replace(tree, **fields)
    result: T = tree
    return result
