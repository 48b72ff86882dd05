"""A verdict as one page that needs no other file, for a designer to show."""

from ..plots import verdict_plots
from ..report import templates
from ..summary import summarise
from .verdict import CARDS, Verdict


def verdict_page(verdict: Verdict) -> str:
    study = verdict.study
    game, cards = study.random[-1].game, [own.worths for own in study.cards or ()]
    runs = [run for run in study.good if run.totals.finished] if verdict.topics else []
    of_play, of_cards = verdict_plots(runs, list(map(summarise, runs)), cards, study.yardstick)
    remarks = [(topic, remark) for topic, said in verdict.topics.items() for remark in said]
    return templates.get_template("verdict.html").render(
        title=verdict.title,
        about=" ".join(game.outdated.summaries()),
        credit=game.merged.document.text("credit"),
        verdict=verdict,
        warnings=[(topic, remark) for topic, remark in remarks if remark.is_warning],
        plots=of_play,
        card_plots=of_cards,
        cards=CARDS,
    )
