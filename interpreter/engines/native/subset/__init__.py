"""Translates our own Python to WebAssembly, so that what both engines run is written once.

It takes the subset that runtime/core/subset.py describes, and raises OutsideSubset for the rest.

>>> from interpreter.runtime.core.chance import Chance
>>> from interpreter.runtime.core.running import begin
>>> from interpreter.runtime.core.subset import Entry
>>> type(load("kuhn-poker").program().natively(Entry(begin, Chance))).__name__
'Compiled'
"""
