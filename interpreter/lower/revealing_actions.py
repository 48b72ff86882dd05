"""Finds the actions whose moves may tell of hidden things besides what they pick."""

from ..typed import expressions as typed
from ..typed.expressions import Expr
from ..typed.primitives import WITHOUT
from ..typed.rules import Rules
from ..typed.steps import Action
from .reads import reads_of


def may_tell(rules: Rules, action: Action) -> bool:
    """To play a card that had to follow suit may. To play any card of a hand does not."""
    conditions = [action.when, *(part for p in action.picks for part in (p.count, p.where))]
    conditions += [pick.source for pick in action.picks if pick.if_any]
    if action.last_resort or reads_hidden(rules, *filter(None, conditions)):
        return True
    return not all(_is_piece_by_piece(rules, pick.source, set()) for pick in action.picks)


def reads_hidden(rules: Rules, *expressions: Expr) -> bool:
    reads = reads_of(rules, expressions)
    hidden_variables = any(variable.is_hidden for variable in reads.variables)
    return reads.hidden_zones or hidden_variables or (reads.holders and reads.names_pieces)


def _is_piece_by_piece(rules: Rules, source: Expr, entered: set[typed.Term]) -> bool:
    """Whether a piece's being in the list rests on no other hidden piece."""
    if not reads_hidden(rules, source):
        return True
    match source:
        case typed.Contents():
            return not reads_hidden(rules, source.zone)
        case typed.Filter():
            lists, others = [source.items], [source.body]
        case typed.Apply() if source.primitive is WITHOUT:
            lists, others = source.arguments[:1], source.arguments[1:]
        case typed.Conditional():
            lists, others = [source.then, source.otherwise], [source.condition]
        case typed.Join():
            lists, others = list(source.lists), []
        case typed.TermCall() if source.term not in entered:
            lists, others, entered = [source.term.body], list(source.parts), {*entered, source.term}
        case _:
            return False
    are_plain = all(_is_piece_by_piece(rules, part, entered) for part in lists)
    return are_plain and not reads_hidden(rules, *others)
