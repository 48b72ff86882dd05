"""The command that serves an editor."""

import click

from ..extras import require


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def lsp() -> None:
    """Run a language server for editors, on standard input and output."""
    require("pygls", "lsp")
    from ..lsp import server

    server.start_io()
