"""Compiles the steps that change the state or tell the witness something."""

from bisect import insort

from ..language.model import Assign, Effect, Expr
from ..language.types import NUMBER
from ..runtime import effects, faults
from .expressions import Expressions
from .tables import shape_of

# What only the witness cares about, and so costs nothing in a game without one.
_WITNESSED = {
    "reveal": "w.revealing(s, _0, _1)",
    "reveal_variable": "w.revealing_variable(s, _0, _1)",
}


class Effects:
    def __init__(self, expressions: Expressions) -> None:
        self.expr, self.code, self.tables = expressions, expressions.code, expressions.tables
        self.reached: set[object] = set()

    def note_reached(self, landmark: object) -> None:
        self.code.emit("_0(_1)", self.reached.add, landmark)

    def assign(self, step: Assign) -> None:
        code, value = self.code, self.expr.lasting(step.value)
        if step.target.type == NUMBER and step.value.op in ("add", "subtract", "sum", "if", "bind"):
            value = code.simple(value)
            with code.block("if _0 and not _1 <= _0 <= _2:", value, -faults.NUMBER, faults.NUMBER):
                code.emit("raise OverflowError")
        slot = self.expr.slot(step.target)
        if step.target.value.seen_by != "all" or shape_of(step.target.type).kind == "piece":
            slot, value = code.simple(slot), code.simple(value)
            with code.block("if w:"):
                code.emit("w.assigned(_0, _1)", slot, value)
        code.emit("v[_0] = _1", slot, value)

    def effect(self, step: Effect) -> None:
        code = self.code
        if step.name in _WITNESSED:
            # Worked out with or without a witness, so that a fault in it shows in both.
            first = (
                self.expr.slot(step.args[0])
                if step.name == "reveal_variable"
                else self.expr(step.args[0])
            )
            args = [code.simple(node) for node in (first, *map(self.expr, step.args[1:]))]
            with code.block("if w:"):
                code.emit(_WITNESSED[step.name], *args)
        elif step.name == "fired":
            self.note_reached(step.args[0].value)
        elif step.name == "opens":
            with code.block("if s.opener is None:"):
                code.emit("s.opener = _0", self.expr(step.args[0]))
        elif step.name == "move_one":
            self._move_one(*step.args)
        else:
            args = [
                self.expr.lasting(arg) if step.name == "move" else self.expr(arg)
                for arg in step.args
            ]
            call = code.call(getattr(effects, step.name), code.name("s"), *args)
            if step.result:
                self.expr.locals.assign(step.result, call)
            else:
                code.emit("_0", call)

    def _move_one(self, what: Expr, where: Expr, openly: Expr) -> None:
        """Written out in place, since most moves of most games do this."""
        code = self.code
        piece, target = code.simple(self.expr(what)), code.simple(self.expr(where))
        if len(self.tables.faces) > 500:
            self.expr.charge(code.expr("len(z[at[_0]]) // 20", piece))
        with code.block("if w:"):
            code.emit("w.moving(s, (_0,), _1, _2)", piece, target, openly.value)
        code.emit("z[at[_0]].remove(_0)", piece)
        code.emit("at[_0] = _1", piece, target)
        hands = {
            zone.layout == "hand"
            for zone in self.tables.rules.zones
            if zone.name in where.type.choices
        }
        if hands == {True}:
            code.emit("_0(z[_1], _2)", insort, target, piece)
            return
        code.emit("z[_0].append(_1)", target, piece)
        if True in hands:
            with code.block("if _0[_1]:", self.tables.layout.is_hand, target):
                code.emit("z[_0].sort()", target)
