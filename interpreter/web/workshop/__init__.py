"""The workshop's routes: drafts, their checks, and comparisons. `editing` does the work.

Its checks and its comparisons each have worker processes of their own.

>>> from interpreter.web.workshop.routes import ROUTES
>>> [route.path for route in ROUTES if "save" in route.path]
['/draft/save']
"""
