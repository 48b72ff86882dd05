"""Turns a spreadsheet, or a YAML or JSON list of records, into a component's `list`.

Each kind of file is first read as a Sheet of cells. The lists are read after all the rule files,
and become ordinary `list` entries with their spellings, so a save needs no sheet. A cell keeps the
name that rules know it by, unless a different cell would share it.

>>> game = load("examples/spreadsheet/own-ships.yaml")
>>> ships = game.merged.document.section("components").section("ships").section("list")
>>> {ship.place.source.name[-9:] for _, ship in ships.items()}
{'ships.csv'}
"""
