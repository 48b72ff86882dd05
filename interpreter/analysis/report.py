"""One self-contained HTML page about some runs."""

from jinja2 import Environment, PackageLoader

from ..runtime.wording import Table
from .comparison import Finding
from .plots import plots
from .run import Run
from .summary import summarise
from .tables import headline, summary_tables


def report_page(title: str, runs: list[Run], findings: list[Finding], sweep: Table | None) -> str:
    summaries = [summarise(run) for run in runs]
    templates = Environment(loader=PackageLoader("interpreter.analysis", "."), autoescape=True)
    return templates.get_template("report.html").render(
        title=title,
        findings=findings,
        sweep=sweep,
        plots=plots(runs, summaries),
        runs=[(summary, headline(summary), summary_tables(summary)) for summary in summaries],
    )
