"""Changes a rule file's text, and leaves its comments and layout alone.

A variant is worked out, not recorded: `patches` gives what must be laid over one document to make
another. So the workshop's draft is only text, and its controls are edits of that text.

>>> from interpreter.source.rewrite.yaml_editing import read_own, rewritten
>>> rewritten("rounds: 6  # a short game", read_own("rounds: 3")).strip()
'rounds: 3  # a short game'
"""
