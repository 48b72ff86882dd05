"""What is known of a value before it is run. The more is known, the fewer tags are tested."""

from collections import abc
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from ...runtime.core.moves import Move
from ...runtime.core.vectors import Vectors


class Type(NamedTuple):
    kind: str
    # A list's item; a dict's key and value; each part of a tuple or record; a callable's result.
    parts: "tuple[Type, ...]" = ()
    # A record's class; `list` or `tuple`, if it is known which; or the objects of a "choice".
    of: Any = None

    @property
    def is_sequence(self) -> bool:
        return self.kind in ("list", "tuple", "dict", "move", "moves")

    @property
    def is_whole(self) -> bool:
        return self.kind in ("int", "bool", "never")

    @property
    def is_atom(self) -> bool:
        return self.is_whole or self.kind in ("atom", "float", "choice", "callable", "object")

    @property
    def item(self) -> "Type":
        if self.kind in ("tuple", "record"):
            return join(self.parts)
        return self.parts[0] if self.kind in ("list", "dict", "moves") else ANY


INT, BOOL, FLOAT, MOVE = Type("int"), Type("bool"), Type("float"), Type("move")
# The legal moves, which library/moves.py describes.
MOVES = Type("moves", (MOVE,))
# Not a list: a number of any kind, a word or None.
ATOM = Type("atom")
ANY = Type("any")
# The item of an empty list.
NEVER = Type("never")
# A Python object that is looked into while translating, such as a function or the layout.
OBJECT = Type("object")

VECTORS, BUFFER = Type("vectors"), Type("buffer")

_PLAIN = {int: INT, bool: BOOL, float: FLOAT, str: ATOM, Fraction: ATOM, NoneType: ATOM, Move: MOVE}


def list_of(item: Type, of: type | None = None) -> Type:
    return Type("list", (item,), of)


def join(types: Iterable[Type]) -> Type:
    """The type of a value that may be any of these."""
    return reduce(_either, types, NEVER)


def _either(a: Type, b: Type) -> Type:
    if a == b or b == NEVER:
        return a
    if a == NEVER:
        return b
    if a.is_whole and b.is_whole:
        return INT
    if FLOAT in (a, b):
        return FLOAT
    if a.is_atom and b.is_atom:
        return ATOM
    if a.kind == b.kind != "list" and (a.of, len(a.parts)) == (b.of, len(b.parts)):
        return a._replace(parts=tuple(map(_either, a.parts, b.parts)))
    if a.is_sequence and b.is_sequence:
        return list_of(_either(a.item, b.item), a.of if a.of == b.of else None)
    return ANY


@cache
def fields_of(record: type) -> dict[str, Any]:
    return get_type_hints(record)


class Hints:
    """Reads annotations. `classes` says which class stands in for which."""

    def __init__(self, classes: Mapping[Any, Any]) -> None:
        self.classes = classes
        # By identity, as hashing an annotation is slow.
        self._unbound: dict[int, tuple[Any, Type]] = {}

    def type_of(self, hint: Any, bound: Mapping[Any, Type] = {}) -> Type:
        if bound:
            return self._read(hint, bound)
        if id(hint) not in self._unbound:
            self._unbound[id(hint)] = hint, self._read(hint, bound)
        return self._unbound[id(hint)][1]

    def _read(self, hint: Any, bound: Mapping[Any, Type]) -> Type:
        origin = get_origin(hint)
        if origin is abc.Callable:
            return Type("callable", (self.type_of(get_args(hint)[1], bound),))
        if origin is None:
            return bound.get(hint, NEVER) if isinstance(hint, TypeVar) else self._plain(hint)
        parts = tuple(self.type_of(part, bound) for part in get_args(hint) if part is not ...)
        if origin in (Union, UnionType):
            # None can be told from a list or a record without knowing that it may be there.
            others = [part for part in parts if part != ATOM]
            is_optional = len(others) == 1 and not others[0].is_whole
            return others[0] if is_optional and others[0] != NEVER else join(parts)
        if origin is tuple and ... not in get_args(hint):
            return Type("tuple", parts)
        if origin in (dict, abc.Mapping, set):
            return Type("dict", (*parts, ATOM)[:2])
        if hint == tuple[Move, ...]:
            return MOVES
        return list_of(parts[0], origin if origin in (list, tuple) else None)

    def _plain(self, hint: Any) -> Type:
        if hint in (Any, object, abc.Hashable):
            return ANY
        if hint is None:
            return ATOM
        if hint is range:
            return list_of(INT)
        if hint in (Vectors, memoryview):
            return VECTORS if hint is Vectors else BUFFER
        if hint in _PLAIN:
            return _PLAIN[hint]
        record = self.classes.get(hint, hint)
        return Type("record", tuple(map(self.type_of, fields_of(record).values())), record)

    def of_value(self, value: Any) -> Type:
        if isinstance(value, Move):
            return MOVE
        if hasattr(value, "_fields"):
            return self._plain(type(value))
        if isinstance(value, tuple | list | range | frozenset):
            kinds = set(map(type, value))
            is_flat = kinds <= _PLAIN.keys()
            items = map(_PLAIN.__getitem__, kinds) if is_flat else map(self.of_value, value)
            return list_of(join(items), tuple)
        return _PLAIN.get(type(value), OBJECT)


def bind(hint: Any, actual: Type, bound: dict[Any, Type]) -> None:
    """Notes what each type variable in the annotation stands for."""
    if isinstance(hint, TypeVar):
        bound[hint] = _either(bound.get(hint, NEVER), actual)
    if not getattr(hint, "__parameters__", ()):
        return
    parts, origin = get_args(hint), get_origin(hint)
    if origin in (Union, UnionType):
        for part in parts:
            bind(part, actual, bound)
    elif origin in (dict, abc.Mapping) and actual.kind == "dict":
        for part, known in zip(parts, actual.parts, strict=True):
            bind(part, known, bound)
    elif parts and origin is not abc.Callable:
        bind(parts[0], actual.item, bound)


def narrowed(declared: Type, actual: Type) -> Type:
    """A parameter's type, given what is passed."""
    if actual == MOVES or declared == ANY or (declared == ATOM and actual.is_whole):
        return INT if actual.is_whole else actual
    if declared.kind == "list" and actual.is_sequence and declared.of is not list:
        return list_of(narrowed(declared.item, actual.item), declared.of)
    return declared
