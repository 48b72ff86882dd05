"""What steps may change, with all the procedures that they run."""

from collections.abc import Iterable

from ..typed import steps as typed
from ..typed.declarations import Variable
from ..typed.expressions import Expression
from ..typed.rules import Rules
from ..typed.steps import Procedure, Step
from ..typed.walk import Definition, Node, children, walk
from .reads import reads_of


def can_never_end(rules: Rules, loop: typed.While) -> bool:
    """Whether nothing in a loop can change its condition or leave it."""
    reads = reads_of(rules, [loop.condition])
    for node in walk(loop.body):
        changes = isinstance(node, typed.Assign) and node.target.variable in reads.variables
        moves = isinstance(node, typed.Perform) and (reads.zones or reads.scores)
        if changes or moves or isinstance(node, typed.Exit):
            return False
    return True


class HiddenWrites:
    """For a step that chooses what runs next, the hidden variables that its choice may affect."""

    def __init__(self, rules: Rules, definitions: Iterable[Definition]) -> None:
        self._hidden = [variable for variable in rules.variables if variable.is_hidden]
        self._blocks_round: dict[Node, dict[str, typed.Block]] = {}
        for definition in definitions if self._hidden else ():
            if isinstance(definition, Procedure):
                self._note_blocks(definition, {})

    def _note_blocks(self, node: Node, blocks: dict[str, typed.Block]) -> None:
        self._blocks_round[node] = blocks
        if isinstance(node, typed.Block):
            blocks = blocks | dict.fromkeys(node.names, node)
        for child in children(node):
            if not isinstance(child, Expression | Procedure | typed.Action):
                self._note_blocks(child, blocks)

    def of(self, step: Step) -> tuple[dict[Variable, bool], bool]:
        """Each variable with whether it is sure to be set; and whether the step may end a block.

        If it may, whatever else is in that block is affected too.
        """
        if not self._hidden:
            return {}, False
        ends, blocks = _ends(step) - {"game", typed.NEXT_TURN}, self._blocks_round[step]
        if not ends <= blocks.keys():
            return dict.fromkeys(self._hidden, False), True
        affected = walk([step, *(blocks[name] for name in ends)])
        written = {node.target.variable for node in affected if isinstance(node, typed.Assign)}
        sure: set[Variable] = set()
        if isinstance(step, typed.If) and not ends:
            sure = _set_directly(step.then) & _set_directly(step.otherwise)
        return {v: v in sure for v in self._hidden if v in written}, bool(ends)


def _ends(node: Node) -> frozenset[str]:
    if isinstance(node, typed.Exit):
        return frozenset([node.name])
    if isinstance(node, Procedure):
        return node.escapes
    inner = [child for child in children(node) if not isinstance(child, Expression)]
    found = frozenset[str]().union(*map(_ends, inner))
    return found.difference(node.names) if isinstance(node, typed.Block) else found


def _set_directly(steps: list[Step]) -> set[Variable]:
    """Not those of players, since only one player's may be meant."""
    targets = [step.target for step in steps if isinstance(step, typed.Assign)]
    return {target.variable for target in targets if target.owner is None}
