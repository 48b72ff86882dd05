"""Prints the lowered form as WebAssembly text. A segment is a function, and a jump a tail call.

>>> from interpreter.analysis.ledger import RANDOM_GAMES
>>> from interpreter.engines.native.linker import link
>>> compiled = load("kuhn-poker").compile(2)
>>> "return_call" in link(compiled.program, compiled.lowered, RANDOM_GAMES).text
True
"""
