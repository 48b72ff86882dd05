"""Decides which terms and procedures are written out where they are used."""

from collections import Counter

from ..typed import steps
from ..typed.expressions import Term, TermCall
from ..typed.walk import Definition, Node, children

# In nodes, with all that is written out inside.
_SMALL_TERM, _SMALL_PROCEDURE = 60, 150
# One that is used once is moved, which makes the whole no larger. A frame has to hold all its
# locals, though, and the lowering has only so much stack.
_LARGEST, _DEEPEST = 2_000, 90


def worth_inlining(callees_first: dict[Definition, list[Node]]) -> set[Definition]:
    """The result is at most a constant factor larger than the rules."""
    calls = {definition: _calls(nodes) for definition, nodes in callees_first.items()}
    uses = Counter(callee for callees in calls.values() for callee in callees)
    sizes: dict[Definition, int] = {}
    depths: dict[Definition, int] = {}
    for definition, nodes in callees_first.items():
        if isinstance(definition, steps.Action) or definition.recursive:
            continue
        inlined = [callee for callee in calls[definition] if callee in sizes]
        size = len(nodes) + sum(sizes[callee] for callee in inlined)
        depth = _nesting(definition) + max((depths[callee] for callee in inlined), default=0)
        small = _SMALL_TERM if isinstance(definition, Term) else _SMALL_PROCEDURE
        if size <= (small if uses[definition] > 1 else _LARGEST) and depth <= _DEEPEST:
            sizes[definition], depths[definition] = size, depth
    return set(sizes)


def _nesting(definition: Definition) -> int:
    depth, level = 0, children(definition)
    while level:
        depth += 1
        level = [
            child for node in level if not isinstance(node, Definition) for child in children(node)
        ]
    return depth


def _calls(nodes: list[Node]) -> list[Definition]:
    found: list[Definition] = []
    for node in nodes:
        if isinstance(node, TermCall):
            found.append(node.term)
        elif isinstance(node, steps.Run):
            found.append(node.procedure)
        elif isinstance(node, steps.Ask | steps.Together):
            found += [action.procedure for action in node.actions]
    return found
