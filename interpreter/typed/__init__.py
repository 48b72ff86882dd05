"""The typed rules: the checker's output, as trees with nothing of YAML or of any engine.

The language's many steps and functions come down to a few kinds of node. Terms, phases, actions and
effects are all procedures, each checked once for each list of argument types that it is used with.

This is `sum(port where kind is ships by treasure)`, from the outside in:

>>> from interpreter.typed.walk import walk
>>> (worth, _) = load("bitwa-na-morzu").rules.scoring.worths
>>> [type(node).__name__ for node in walk([worth])][:3]
['Sum', 'Map', 'Filter']
"""
