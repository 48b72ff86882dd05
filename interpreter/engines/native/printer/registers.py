"""Where the registers of a procedure or a segment are kept."""

from ....lower import ir
from ....lower.inference import FRACTION
from ..code import Code, Local
from ..function import Function
from ..types import ANY, ATOM, INT, MOVE, MOVES, Type, list_of

_PLAIN_KINDS = {"piece": INT, "player": INT, "zone": INT, "truth": INT, "word": ATOM, "move": MOVE}


def type_of(register: ir.Register) -> Type:
    shape = register.shape
    if shape == ("move", 1):
        return MOVES
    kind = _PLAIN_KINDS.get(shape.kind, ANY)
    if shape.kind == "number":
        kind = ATOM if register.traits & FRACTION else INT
    for _ in range(shape.depth):
        kind = list_of(kind)
    return kind


def is_secret(register: ir.Register) -> bool:
    return register.shape.kind == "secret"


class InLocals:
    def __init__(self, function: Function) -> None:
        self._function, self._locals = function, dict[ir.Register, Local]()

    def get(self, register: ir.Register) -> Local:
        if register not in self._locals:
            self._locals[register] = self._function.local(type_of(register))
        return self._locals[register]

    def set(self, register: ir.Register, value: Code) -> str:
        return self.get(register).set(value)


class InMemory:
    """For a body that is cut into several functions, each of which is given the address."""

    ADDRESS = Local("$registers", INT)

    def __init__(self) -> None:
        self._offsets: dict[ir.Register, int] = {}

    def _offset(self, register: ir.Register) -> str:
        return f"offset={self._offsets.setdefault(register, 8 * len(self._offsets))}"

    def get(self, register: ir.Register) -> Code:
        return Code(f"{self.ADDRESS.low} i64.load {self._offset(register)}", type_of(register))

    def set(self, register: ir.Register, value: Code) -> str:
        return f"{self.ADDRESS.low} {value.text} i64.store {self._offset(register)}\n"
