"""The checker: resolves the names and types in a merged document, and builds the typed rules.

From the bottom up: `syntax` parses an expression; `symbols` holds what is declared; `expressions`,
`steps` and `sections` check ever larger parts; `lints` warns; and `checker` runs them all.

>>> [step.procedure.name for step in load("bitwa-na-morzu").rules.play.body[0].body[:1]]
['choose_starter']
"""
