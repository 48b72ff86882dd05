"""`balance`: says in plain sentences whether a game, or a change to it, is sound under good play.

`study` plans the runs, a module for each topic makes remarks on them, and `verdict` gathers those.

>>> from click.testing import CliRunner
>>> from interpreter.cli.main import main
>>> verdict = CliRunner().invoke(main, "balance kuhn-poker --games 10 --json --jobs 1").stdout
>>> '"good"' in verdict
True
"""
