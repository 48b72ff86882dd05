"""`balance`: says in plain sentences whether a game, or a change to it, is sound under good play.

`study` and `experiments` gather the `evidence`, a module for each topic makes remarks on it, and
`verdict` puts those together. `page` lays a verdict out for a publisher.

>>> from click.testing import CliRunner
>>> from interpreter.cli.main import main
>>> verdict = CliRunner().invoke(main, "balance kuhn-poker --seconds 1 --json --jobs 1").stdout
>>> '"good"' in verdict
True
"""
