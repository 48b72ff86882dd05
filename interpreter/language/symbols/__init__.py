"""The symbol table. A Catalog has all that a game declares, and a Scope the names at one point.

>>> catalog = load("bitwa-na-morzu").scope.catalog
>>> catalog.declared["sea"][0], str(catalog.attributes["guns"])
('zones', 'a number')
"""
