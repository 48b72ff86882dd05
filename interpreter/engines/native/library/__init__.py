"""What translated code needs of Python, written in the subset. None of it runs in Python."""

from . import chance, dicts, lists, machine, memory, moves, numbers, sorting
from .instructions import TWINS

__all__ = ["TWINS", "chance", "dicts", "lists", "machine", "memory", "moves", "numbers", "sorting"]
