"""`cardrules diff`."""

from pathlib import Path

import click

from ...game import Game
from ..arguments import Settings, echo, game_options, load_pair, title_of, typed_text


@click.command("diff")
@click.argument("a")
@click.argument("b", required=False)
@game_options
@click.option("--as-variant", is_flag=True, help="Print the smallest variant of A that is B.")
def command(
    a: str, b: str | None, variants: tuple[str, ...], settings: Settings, as_variant: bool
) -> None:
    """Say what differs between games A and B.

    --with and --set change both. Without B, they make B out of A.
    """
    from ...export.differences import differences

    old, new = load_pair(a, b, variants, settings)
    if as_variant:
        _print_variant([a, *variants], old, new)
        return
    found = differences(old, new)
    echo(f"From {title_of(old)} to {title_of(new)}:{'' if found else ' the rules are the same.'}")
    for difference in found:
        echo(f"{difference.kind.capitalize()} {difference.subject}")
        for detail in difference.details:
            echo(f"    {detail}")


def _print_variant(stack: list[str], old: Game, new: Game) -> None:
    """Only the file goes to standard output. Its paths start from the present folder."""
    from ...export.starter import as_cited
    from ...export.variant import house_rules_of, smallest_variant

    extends = [typed_text(as_cited(reference, Path())) for reference in stack]
    extends += [name for name in house_rules_of(new, old) if name not in extends]
    variant = smallest_variant(new, extends, Path())
    click.echo(variant.text.encode(), nl=False)  # as UTF-8, whatever the terminal takes
    for name in variant.left_out:
        echo(f"Note: {name} is left out, because nothing uses it.", err=True)
    for warning in variant.warnings:
        echo(str(warning), err=True)
