"""Carries out `tune`."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from ..analysis.players import audition
from ..analysis.players.seating import who_plays
from ..analysis.tuning.goals import Goal, read_goal
from ..analysis.tuning.knobs import Knob, knob_of
from ..analysis.tuning.search import Search
from ..analysis.tuning.trial import Tester, Trial
from ..export.starter import as_cited
from ..export.variant import smallest_variant
from ..extras import require
from ..game import Game, load
from ..shell import command_line
from ..source.base.problems import RulesError, printable
from ..words.text import FigureTable, counted, listing
from .arguments import (
    Settings,
    as_arguments,
    echo,
    echo_json,
    load_game,
    refuse_existing,
    title_of,
    typed_text,
)
from .machines import Machines
from .run_options import read_range
from .screen import Screen

_MOST_VALUES, _MOST_KNOBS = 1_001, 12


@dataclass
class Tuning:
    game: str
    ranges: list[str]
    goals: Sequence[str]
    out: Path | None
    variants: Sequence[str]
    settings: Settings
    players: int | None
    seconds: int | None
    seed: int
    jobs: int | None
    scheduler: str | None
    as_json: bool

    def carry_out(self) -> None:
        """All that can be refused is refused before any game is played."""
        base = load_game(self.game, self.variants, self.settings)
        count = base.count_players(self.players)
        knobs, goals = self._knobs(base), [self._goal(text, base, count) for text in self.goals]
        self._check_out()
        require("optuna", "tune")
        with Machines(self.jobs, self.scheduler) as machines:
            seconds = self.seconds or audition.USUAL_SECONDS
            players = audition.choose_players(machines, base, count, seconds)
            machines.is_silent = True
            search = Search(Tester(machines, self._load, players, knobs, goals), self.seed, _tell)
            search.run()
            self._conclude(search, base)
            return
        raise click.ClickException("it was stopped before any values were confirmed.")

    def _load(self, changes: Mapping[str, str]) -> Game:
        return load(self.game, self.variants, {**self.settings, **changes})

    def _knobs(self, base: Game) -> list[Knob]:
        ranges = [read_range(text, _MOST_VALUES, "'--vary'") for text in self.ranges]
        if len(ranges) > _MOST_KNOBS:
            raise click.UsageError(f"Vary at most {_MOST_KNOBS} values at once.")
        try:
            knobs = [knob_of(name, values, base, self._load) for name, values in ranges]
        except RulesError as error:
            problem = next(own for own in error.problems if own.severity == "error")
            message = f"{problem.message}. {problem.hint}".strip()
            raise click.BadParameter(printable(message), param_hint="'--vary'") from None
        names = [(knob.piece, knob.name.rpartition(".")[2]) for knob in knobs]
        for knob, name in zip(knobs, names, strict=True):
            if names.count(name) > 1:
                raise click.UsageError(printable(f"'{knob.name}' is varied twice. Give one range."))
        return knobs

    def _goal(self, text: str, base: Game, count: int) -> Goal:
        try:
            return read_goal(typed_text(text), base, count)
        except ValueError as error:
            raise click.BadParameter(printable(str(error)), param_hint="'--goal'") from None

    def _check_out(self) -> None:
        if self.out:
            if self.out.suffix.lower() not in (".yaml", ".yml"):
                self.out = self.out.with_name(f"{self.out.name}.yaml")
            refuse_existing(self.out)
            self.out.touch(exist_ok=False)  # a folder that cannot be written in is found now
            self.out.unlink()

    def _conclude(self, search: Search, base: Game) -> None:
        after = search.after
        is_met = after is not None and search.meets_all(after)
        if self.as_json:
            echo_json(self._as_json(search, is_met))
        else:
            self._print(search, base, is_met)
        if after and is_met and self.out:
            self._write(self.out, after)
            echo(f"Wrote {self.out}. To see what else it changes:", err=self.as_json)
            pair = as_arguments(self.game, (), {}), command_line(self.out)
            echo(f"  cardrules balance {' '.join(pair)}", err=self.as_json)
        elif after and after.changes and not self.as_json:
            arguments = as_arguments(self.game, self.variants, {**self.settings, **after.changes})
            echo("No file was written. To keep these values:")
            echo(f"  cardrules new tuned --from {arguments}")
        if not is_met:
            raise SystemExit(1)

    def _write(self, path: Path, after: Trial) -> None:
        extends = [typed_text(as_cited(name, path.parent)) for name in (self.game, *self.variants)]
        variant = smallest_variant(self._load(after.changes), extends, path.parent)
        comment = f"cardrules tune found these values for the goal: {listing(list(self.goals))}."
        lines = textwrap.wrap(printable(comment), 98, initial_indent="# ", subsequent_indent="# ")
        with path.open("x", encoding="utf-8") as stream:
            stream.write("\n".join([*lines, variant.text]))

    def _as_json(self, search: Search, is_met: bool) -> dict[str, Any]:
        after = search.after
        chosen = self._load(after.changes) if after else None
        return {
            "met": is_met,
            "changes": {n: (chosen.options | chosen.settings)[n] for n in after.changes}
            if after and chosen
            else None,
            "before": _figures(search, search.before),
            "after": _figures(search, after) if after else [],
            "games": after.games if after else 0,
            "settings_played": len({setting for setting, _ in search.trials}),
            "seed": self.seed,
        }

    def _print(self, search: Search, base: Game, is_met: bool) -> None:
        screen, after, goals = Screen(), search.after, listing([f"'{own}'" for own in self.goals])
        played = counted(len({setting for setting, _ in search.trials}), "setting")
        screen.line(title_of(base), "bold")
        screen.line(
            f"{played} tried, {counted(search.tester.players.count, 'player')}, seed {self.seed}."
        )
        screen.line(who_plays(search.tester.players))
        if after is None:
            screen.heading(f"No setting could be measured: {search.trials[-1][1].fault}.")
            return
        own = {knob.name: knob.own for knob in search.tester.knobs}
        if not is_met:
            more = (
                "The nearest:"
                if after.changes
                else "None does clearly better than the game as it is."
            )
            screen.heading(f"No values were found in these ranges that meet {goals}. {more}")
        elif after.changes:
            screen.heading(f"The smallest change found that meets {goals}:")
        else:
            screen.heading(f"The game meets {goals} as it is.")
        for name, value in after.changes.items():
            screen.line(f"{name}={value}, which was {own[name]}", indent=2)
        screen.table(_table(search, after))
        if not is_met:
            screen.line(_advice(search, after))
        screen.line()


def _advice(search: Search, nearest: Trial) -> str:
    for key, reading in nearest.readings.items():
        misses = [
            t.readings[key].miss for _, t in search.trials if key in t.readings and not t.fault
        ]
        if not search.is_met(key, reading) and min(misses) < 0 < max(misses):
            return (
                f"Some settings fall short of '{reading.goal.text}' and some go past it, so the "
                "steps may be too large. Try finer steps, another value to vary, or a looser goal."
            )
    return "Try wider ranges, other values to vary, or a looser goal."


def _table(search: Search, after: Trial) -> FigureTable:
    rows, is_coarse = list[list[str]](), False
    for key, reading in after.readings.items():
        tolerance, before = search.tolerance(key, reading), search.before.readings.get(key)
        low, high = (reading.worded(reading.target + side * tolerance) for side in (-1, 1))
        is_near = search.is_near(key, reading)
        met = "yes" if search.is_met(key, reading) else "nearly" if is_near else "no"
        row = [before.words if before else "–", reading.words, f"{low} to {high}", met]
        is_coarse |= reading.doubt > tolerance
        if row not in [other[1:] for other in rows]:  # where one seat always starts, it is a repeat
            rows.append([reading.name, *row])
    note = "Some figures are known less closely than the goal asks. More --seconds would help."
    headings = ["", "before", "after", "the goal", "met"]
    return FigureTable(f"In {counted(after.games, 'fresh game')}", headings, rows, note * is_coarse)


def _figures(search: Search, trial: Trial) -> list[dict[str, Any]]:
    return [
        {
            "goal": own.goal.text,
            "figure": own.name,
            "value": own.value,
            "value_ci": [own.value - own.doubt, own.value + own.doubt],
            "target": own.target,
            "met": search.is_met(key, own),
        }
        for key, own in trial.readings.items()
    ]


def _tell(trial: Trial) -> None:
    """For each goal, the figure that is furthest from it."""
    setting = " ".join(f"{name}={value}" for name, value in trial.changes.items()) or "as it is"
    result = f"It is left out: {trial.fault}."
    if not trial.fault:
        worst = {r.goal: r for r in sorted(trial.readings.values(), key=lambda r: abs(r.miss))}
        ordered = [worst[goal] for goal in dict.fromkeys(r.goal for r in trial.readings.values())]
        result = " ".join(f"{reading.name}: {reading.words}." for reading in ordered)
    echo(
        f"{'A full check' if trial.is_thorough else 'A quick look'}: {setting}. {result}", err=True
    )
