"""What every reader of files needs: documents, places, problems and limits.

A *document* is a tree of Mapping, Sequence and Scalar. A *problem* is a message at a place.

>>> from interpreter.source.base.problems import suggest
>>> suggest("shufle", ["deal", "shuffle"])
"Did you mean 'shuffle'?"
"""
