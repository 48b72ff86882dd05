"""Turns files into one merged document, in which every value knows where it was written.

From the bottom up: `base` has documents, places and problems; `formats` reads and writes YAML and
JSON; `card_lists` reads spreadsheets; `variants` merges files; and `rewrite` edits their text.

>>> rounds = load("bitwa-na-morzu").merged.document.section("options").section("rounds")
>>> rounds.value("default"), rounds.place.source.name.endswith("bitwa-na-morzu.yaml")
(6, True)
"""
