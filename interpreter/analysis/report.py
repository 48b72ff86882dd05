"""One self-contained HTML page about some runs."""

from jinja2 import Environment, PackageLoader

from .comparison import Comparison
from .plots import plots
from .run import Run
from .sweep import Sweep
from .tables import Figures, caution, headline, summary_tables, sweep_tables

templates = Environment(loader=PackageLoader("interpreter.analysis", "pages"), autoescape=True)


def report_page(
    title: str,
    runs: list[Run],
    summaries: list[Figures],
    comparisons: list[Comparison],
    sweep: Sweep | None,
) -> str:
    return templates.get_template("report.html").render(
        title=title,
        comparisons=comparisons,
        sweep=sweep_tables(*sweep) if sweep else [],
        caution=caution(summaries),
        plots=plots(runs, summaries, sweep),
        runs=[(summary, headline(summary), summary_tables(summary)) for summary in summaries],
    )
