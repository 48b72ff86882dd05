"""One WebAssembly function while it is being written: its locals, its loops and its new tuples."""

from collections.abc import Sequence
from typing import NamedTuple

from .code import Code, Known, Local, Parts, data_of, length_of
from .types import INT, MOVES, NEVER, Type
from .values import HEADER

# Every function has a block of this name round it, at whose end it throws a fault.
FAIL = "$fail"


class Walk(NamedTuple):
    """A way through some items. `length` holds from `start` until the first is taken."""

    start: str
    length: Code
    has_more: str
    take: str
    item: Code

    @property
    def is_empty(self) -> bool:
        """Then its item has no type, and a body could not be translated."""
        items = self.item.parts if isinstance(self.item, Parts) else [self.item]
        return any(item.type == NEVER for item in items)


class Function:
    def __init__(self, name: str, inlines: bool = True, prefix: str = "") -> None:
        self.name, self.inlines, self._prefix = name, inlines, prefix
        # The machine type of each local.
        self._declared: dict[str, str] = {}
        self._parameters: list[str] = []
        self._names = 0

    def label(self) -> str:
        self._names += 1
        return f"${self._prefix}{self._names}"

    def parameter(self, kind: Type, name: str = "") -> Local:
        name = name or self.label()
        self._parameters.append(f"(param {name} i64)")
        return Local(name, kind)

    def local(self, kind: Type, name: str = "") -> Local:
        name = name or self.label()
        self._declared[name] = "i64"
        return Local(name, kind)

    def pointer(self) -> str:
        name = self.label()
        self._declared[name] = "i32"
        return name

    def take_locals_of(self, other: "Function") -> None:
        self._declared |= other._declared

    def hold(self, value: Code) -> tuple[str, Code]:
        """What works the value out once, and what then stands for it."""
        return ("", value) if value.is_simple else self.copy(value)

    def copy(self, value: Code) -> tuple[str, Local]:
        local = self.local(value.type)
        return local.set(value), local

    def pack(self, items: Sequence[Code], extra: Code | None = None, room: int = 0) -> str:
        made, size = self.local(INT), len(items)
        second = f"{made.low} i32.const {HEADER} i32.add i64.extend_i32_u"
        if extra:
            second += f" {extra.text} i64.const 32 i64.shl i64.or"
        words = [f"i64.const {size | size + room << 32}", second, *(item.text for item in items)]
        return "".join(
            [
                f"global.get $top local.tee {made.name}",
                f" i64.const {8 * (len(words) + room)} i64.add global.set $top\n",
                *(f"{made.low} {word} i64.store offset={8 * n}\n" for n, word in enumerate(words)),
                made.text,
            ]
        )

    def parts(self, items: list[Code]) -> Parts:
        return Parts(items, self.pack)

    def walk_list(self, items: Code) -> Walk:
        """The list must not change on the way."""
        assert items.type != MOVES
        start, items = self.hold(items)
        here, end, item = self.pointer(), self.pointer(), self.local(items.type.item)
        start += f"{data_of(items)} local.tee {here} {length_of(items).low} i32.const 3 i32.shl"
        return Walk(
            f"{start} i32.add local.set {end}\n",
            length_of(items),
            f"local.get {here} local.get {end} i32.ne",
            f"local.get {here} i64.load local.set {item.name} {advance(here, 'i32.const 8')}",
            item,
        )

    def walk_range(self, first: Code, stop: Code, step: Code) -> Walk:
        """A step that is not known must be above 0."""
        begin, counter = self.copy(first.typed(INT))
        limit, stop = ("", stop) if isinstance(stop, Known) else self.copy(stop)
        stride, step = self.hold(step)
        item, is_down = self.local(INT), isinstance(step, Known) and step.value < 0
        high, low = (counter, stop) if is_down else (stop, counter)
        has_more = f"{low.text} {high.text} i64.lt_s"
        return Walk(
            begin + limit + stride,
            Code(f"{high.text} {low.text} i64.sub i64.const 0 {has_more} select", INT),
            has_more,
            f"{counter.text} local.tee {item.name} {step.text} i64.add local.set {counter.name}\n",
            item,
        )

    def loop(self, walk: Walk, body: str, done: str) -> str:
        """After the walk's `start`. The body leaves by a branch to `done`."""
        again = self.label()
        return (
            f"block {done} {walk.has_more} i32.eqz br_if {done} loop {again}\n"
            f"{walk.take}{body} {walk.has_more} br_if {again} end end\n"
        )

    def finish(self, body: str) -> str:
        """The body must not run off its end."""
        declared = [f"(local {name} {kind})" for name, kind in self._declared.items()]
        head = " ".join([self.name, *self._parameters, "(result i64)", *declared])
        if f" {FAIL}" not in body:
            return f"(func {head}\n{body} unreachable)\n"
        return f"(func {head}\nblock {FAIL}\n{body} unreachable end call $throw unreachable)\n"


class Filling:
    """Appends to a list that has room, keeping its end in a local."""

    def __init__(self, function: Function, items: Code) -> None:
        self._items, self._end = items, function.pointer()

    def begin(self) -> str:
        size = f"{length_of(self._items).low} i32.const 3 i32.shl"
        return f"{data_of(self._items)} {size} i32.add local.set {self._end}\n"

    def append(self, value: Code, condition: Code | None = None) -> str:
        """A condition takes no branch: the value is written anyway, and then kept or not."""
        step = f"{condition.low} i32.const 3 i32.shl" if condition else "i32.const 8"
        return f"local.get {self._end} {value.text} i64.store {advance(self._end, step)}"

    def end(self) -> str:
        size = f"local.get {self._end} {data_of(self._items)} i32.sub"
        return f"{self._items.low} {size} i32.const 3 i32.shr_u i32.store\n"


def advance(pointer: str, step: str) -> str:
    return f"local.get {pointer} {step} i32.add local.set {pointer}\n"
