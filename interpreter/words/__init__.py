"""Makes the sentences that players read. `say` makes each from a key and arguments.

>>> from interpreter.words.text import counted, say
>>> say("{player} draws {cards}", "Ala", counted(3, "army"))
'Ala draws 3 armies'
"""
