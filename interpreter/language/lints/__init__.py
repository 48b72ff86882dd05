"""Warns of rules that are sound but do nothing, as when a variant misspells what it would change.

>>> from interpreter.source.base.files import source_from_text
>>> text = load("kuhn-poker").merged.own_sources[0].text + "variables: {spare: 0}"
>>> [warning.message for warning in load(source_from_text("mine.yaml", text)).warnings]
["nothing uses the variable 'spare'"]
"""
