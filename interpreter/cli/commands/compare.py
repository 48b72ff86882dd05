"""`cardrules compare`."""

import re
from typing import Any

import click

from ..arguments import Settings
from ..run_options import run_options, swept


def _precision(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    number = text.strip().removesuffix("%").replace(",", ".")
    if not (re.fullmatch(r"[0-9]*\.?[0-9]+", number) and 0.05 <= float(number) <= 50):
        raise click.BadParameter("give percentage points from 0.05 to 50, such as 1 for ± 1%")
    return float(number)


@click.command("compare")
@click.argument("a")
@click.argument("b", required=False)
@run_options
@click.option("--paired", is_flag=True, help="Play A and B on the same deals.")
@click.option(
    "--precision",
    metavar="POINTS",
    callback=_precision,
    help="Play until each change in a share is known to so many percentage points.",
)
def command(
    a: str,
    b: str | None,
    variants: tuple[str, ...],
    settings: Settings,
    sweep: list[Settings],
    **flags: Any,
) -> None:
    """Simulate games A and B, and say what changed.

    --with and --set change both. Without B, they make B out of A. The seats are good players,
    as in 'balance', unless --seats says otherwise: --seats random is quick.
    """
    from ..experiment import Experiment
    from ..runs import pair_of

    pairs = [pair_of(a, b, variants, settings | change) for change in sweep or [{}]]
    Experiment(**flags).compare([subject for pair in pairs for subject in pair], swept(sweep))
