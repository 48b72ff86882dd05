"""The back ends, which print the lowered form as Python or as WebAssembly, and run it.

Neither knows a step or a function of the language. A game with a person in it is played in Python.
An *entry* is a long job, such as a batch of games, that `choice.run_entry` runs on either engine.

>>> load("kuhn-poker").program().segments[0].__code__.co_filename
'<rules>'
"""
