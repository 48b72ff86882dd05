"""The native runtime: lists, dicts, sorting, fractions, vectors and SHAKE128, in the subset.

None of it runs in Python. Each function `@replaces` an original, which is then not translated.

>>> from interpreter.runtime.core.subset import keep
>>> keep in TWINS
True
"""

from . import buffers, chance, dicts, lists, machine, memory, moves, numbers, sorting, vectors
from .instructions import TWINS

__all__ = [
    "TWINS",
    "buffers",
    "chance",
    "dicts",
    "lists",
    "machine",
    "memory",
    "moves",
    "numbers",
    "sorting",
    "vectors",
]
