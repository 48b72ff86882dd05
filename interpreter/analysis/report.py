"""One self-contained HTML page about some runs."""

from jinja2 import Environment, PackageLoader

from ..runtime.wording import Table
from .comparison import Comparison
from .plots import plots
from .run import Run
from .tables import Figures, headline, summary_tables


def report_page(
    title: str,
    runs: list[Run],
    summaries: list[Figures],
    comparisons: list[Comparison],
    sweep: Table | None,
) -> str:
    templates = Environment(loader=PackageLoader("interpreter.analysis", "."), autoescape=True)
    return templates.get_template("report.html").render(
        title=title,
        comparisons=comparisons,
        sweep=sweep,
        plots=plots(runs, summaries),
        runs=[(summary, headline(summary), summary_tables(summary)) for summary in summaries],
    )
