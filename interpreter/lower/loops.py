"""Lowers the expressions that go through a list."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..runtime.core import faults, limits
from ..runtime.knowledge.tracing import Trace
from ..typed import expressions as typed
from ..typed.expressions import Expr, Local
from . import ir
from .arithmetic import NUMBER, arithmetic, within_limit
from .inference import FRACTION, HOLES, of_item
from .operands import TRUTH, Operands


class Loops:
    def __init__(self, lower: Operands) -> None:
        self.lower, self.builder, self.unit = lower, lower.builder, lower.unit
        self.traits, self.bounds = lower.traits, lower.bounds

    @contextmanager
    def _each(self, expr: Expr) -> Iterator[ir.Value]:
        """Loops over the items of a list, without building it if it is a Filter or a Map."""
        if isinstance(expr, typed.Filter):
            with (
                self._loop(expr.items, expr.local) as item,
                self.builder.when(self.lower.condition(expr.body)),
            ):
                yield item
        elif isinstance(expr, typed.Map) and self._is_fused(expr.items):
            with self._each(expr.items) as self.lower.values[expr.local]:
                yield self.lower.frozen(expr.body)
        elif isinstance(expr, typed.Map):
            with self._loop(expr.items, expr.local):
                yield self.lower.frozen(expr.body)
        else:
            with self._loop(expr, None) as item:
                yield item

    def _is_fused(self, items: Expr) -> bool:
        """One that reads nothing of the game may be folded instead."""
        return bool(self.unit.folder) and isinstance(items, typed.Filter) and items.reads_state

    @contextmanager
    def _loop(self, items: Expr, local: Local | None) -> Iterator[ir.Register]:
        value = self.lower(items)
        item = ir.Register(
            local.name if local else "", items.type.element.shape, of_item(self.traits.of(items))
        )
        if local:
            self.lower.values[local] = item
        with self.builder.each(items.span, item, value, self.lower.longest(items, value)):
            yield item

    def collect(self, expr: typed.Filter | typed.Map | typed.FlatMap) -> ir.Value:
        result = self.builder.new_list(expr.type.shape, self.traits.of(expr))
        if not isinstance(expr, typed.FlatMap):
            with self._each(expr) as item:
                self.builder.emit(ir.Append(result, item))
            return result
        with self._loop(expr.items, expr.local):
            self.builder.emit(
                ir.Append(result, self.lower.charged(expr.body, self.lower(expr.body)), each=True)
            )
            if self.bounds.longest(expr) > limits.LIST:
                fits = ir.Binary("<=", ir.Length(result), ir.Const(limits.LIST))
                self.builder.check(fits, expr.span, faults.too_long)
        return result

    def count(self, expr: typed.Count) -> ir.Value:
        if not isinstance(expr.items, typed.Filter):
            return ir.Length(self._to_count(expr.items))
        total = self.builder.register(ir.Const(0), NUMBER)
        with self._each(expr.items):
            self.builder.emit(ir.Set(total, ir.Binary("+", total, ir.Const(1))))
        return total

    def exists(self, expr: typed.Exists) -> ir.Value:
        if not isinstance(expr.items, typed.Filter):
            return ir.Filled(self._to_count(expr.items))
        found = self.builder.register(ir.FALSE, TRUTH)
        with self._each(expr.items):
            if expr.items.local in expr.items.body.free:
                # Which pieces were looked at before this one rests on their order.
                searched = self.builder.open_loops[-1].each.items
                self.lower.read(Trace.read_order, expr.items.items, searched)
            self.builder.emit(ir.Set(found, ir.TRUE))
            self.builder.emit(ir.Break())
        return found

    def sum(self, expr: typed.Sum) -> ir.Value:
        builder, traits = self.builder, self.traits.of(expr.items)
        whole = not traits & FRACTION
        total = builder.register(ir.Const(0), NUMBER, traits & FRACTION)
        with self._each(expr.items) as number:
            if traits & HOLES:
                number = builder.simple(number, NUMBER, of_item(traits))
                builder.check(ir.Not(ir.IsNothing(number)), expr.span, faults.nothing)
            more = arithmetic(builder, expr.span, "+", total, number, whole=whole, small=True)
            builder.emit(ir.Set(total, more))
        small = not whole or self.bounds.unchecked(expr) <= limits.NUMBER
        return total if small else within_limit(builder, expr.span, total)

    def _to_count(self, items: Expr) -> ir.Value:
        return (
            self.lower.contents(items, True)
            if isinstance(items, typed.Contents)
            else self.lower(items)
        )
