"""The command line, and the game in the terminal.

>>> from click.testing import CliRunner
>>> from interpreter.cli.main import main
>>> CliRunner().invoke(main, "show kuhn-poker").output.splitlines()[0]
'Kuhn poker (2–5 players)'
"""
