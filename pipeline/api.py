"""`Tracker`: every workflow, for the command line and for Python alike. It prints nothing.

Each method imports what it needs, so that a quick one does not wait for numpy or matplotlib.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.diary.measures import CALORIES, MEASURES, STEPS, Measure
from pipeline.diary.own_measures import as_one_word
from pipeline.diary.weeks import Week
from pipeline.diary.wording import count
from pipeline.errors import DataError, OptionError
from pipeline.workspace.choices import READING_OPTIONS, TRAINING_OPTIONS
from pipeline.workspace.config import Mark, Settings, load_settings
from pipeline.workspace.folders import Workspace, enclosing_workspace, named_folder
from pipeline.workspace.listener import Listener

if TYPE_CHECKING:
    import pandas as pd

    from pipeline.analysis.effects import Effects
    from pipeline.analysis.findings import Findings, GoalHistory, Outlook
    from pipeline.diary.table import Day
    from pipeline.ingest.inventory import Inventory, Source
    from pipeline.ingest.loading import Ingested
    from pipeline.ingest.questions import Choice, Question
    from pipeline.logbook.days import Logged
    from pipeline.logbook.files import Change
    from pipeline.logbook.first_config import SetUp
    from pipeline.logbook.goals import GoalSet
    from pipeline.report.export import Exported
    from pipeline.report.publish import Trained
    from pipeline.report.straight_line import Fitted
    from pipeline.report.summary import Summary
    from pipeline.workspace.diary import Diary, RecentDays

AnyPath = str | PathLike[str]
AnyDay = datetime.date | str
Amount = float | str | None


class Review(NamedTuple):
    """The diary as it stands, with all that a page needs to show it and to offer changes."""

    settings: Settings
    questions: Sequence[Question] = ()
    doubts: Sequence[Question] = ()
    """Questions about columns that were not read. They need no answer."""
    findings: Findings | None = None
    """None while there is no data, or a question holds up the table."""
    files: Sequence[Source] = ()
    """As `sources` gives them."""

    @property
    def days(self) -> Sequence[Day]:
        return self.findings.diary.days if self.findings else ()


class Tracker:
    """One person's folder: by default TRACK_WORKSPACE, or the one that the current folder is in.

    `notify` is told of things worth knowing, in sentences, as they happen, and `progress` of a
    task's name, how much of it is done, and its size.
    """

    def __init__(
        self,
        folder: AnyPath | None = None,
        *,
        notify: Callable[[str], None] = lambda _: None,
        progress: Callable[[str, int, int], None] = lambda *_: None,
    ) -> None:
        folder = folder or named_folder()
        found = Workspace(Path(folder).expanduser()) if folder else enclosing_workspace()
        self.workspace = found or Workspace()
        self._is_found = found is not None
        self._listener = Listener(notify, progress)

    def init(self, **answers: object) -> SetUp:
        """Make the folders and a config from unit, budget, goal, height, sex and birth_year."""
        from pipeline.logbook.first_config import ANSWERS, checked_answers, set_up

        _refuse_unknown(answers, ANSWERS)
        values = checked_answers(answers)
        with self.workspace.locked():
            return set_up(self.workspace, values)

    def change_profile(self, **facts: object) -> str:
        """Replace the unit, height, sex or birth_year in the config. None takes one out."""
        from pipeline.logbook.profile import FACTS, change_profile

        _refuse_unknown(facts, FACTS)
        if not facts:
            raise OptionError({"unit": f"give at least one of {', '.join(FACTS)}"})
        with self._changing() as settings:
            return change_profile(self.workspace, settings, facts)

    def ingest(self, *paths: AnyPath, **options: object) -> Ingested:
        """Copy what is usable at `paths` into raw/, and rebuild the daily table."""
        from pipeline.ingest.loading import ingest

        options = _given(options, READING_OPTIONS)
        with self.workspace.locked():
            return ingest(self.workspace, list(map(Path, paths)), options, self._listener)

    def copy_in(self, *paths: AnyPath) -> None:
        """The first half of `ingest`, which leaves the daily table as it is."""
        from pipeline.ingest.copying import copy_in

        with self.workspace.locked():
            copy_in(self.workspace, list(map(Path, paths)), self._settings(), self._listener)

    def review(self) -> Review:
        """Ingest and analyse without writing a report. Open questions are returned, not raised."""
        from pipeline.analysis.findings import analyse_as_chosen
        from pipeline.ingest.inventory import sources_of
        from pipeline.ingest.questions import OpenQuestionError
        from pipeline.ingest.rebuild import NothingToReadError
        from pipeline.ingest.summary import unread_questions

        try:
            ingested = self.ingest()
        except OpenQuestionError as error:
            return Review(self._settings(), [error.question], files=self.sources().files)
        except NothingToReadError as error:
            unread = [column for export in error.exports for column in export.unread]
            return Review(
                self._settings(), doubts=[*unread_questions(unread)], files=self.sources().files
            )
        rebuilt, diary = ingested.rebuilt, ingested.diary
        doubts = [*unread_questions(rebuilt.unread)]
        files = sources_of(rebuilt.exports, rebuilt.unread, diary.settings)
        return Review(diary.settings, rebuilt.questions, doubts, analyse_as_chosen(diary), files)

    def answer(self, choice: Choice) -> None:
        """Save one of the choices of a question that an ingest has put."""
        from pipeline.workspace.config_writer import save_file_rule, save_settings

        with self.workspace.locked():
            if choice.file:
                save_file_rule(self.workspace.config, choice.lines)
            else:
                save_settings(self.workspace.config, choice.keys)

    def sources(self, file: AnyPath | None = None) -> Inventory:
        """Each file in raw/, or those of one name: what was read from it and why, and what not."""
        from pipeline.ingest.inventory import Inventory, sources_named, take_inventory

        found = take_inventory(self.workspace, self._settings(), self._listener.task("Reading"))
        return Inventory(sources_named(str(file), found.files)[1]) if file else found

    def leave_out(self, file: AnyPath) -> str:
        """Stop reading a file, a zip or a folder in raw/. Returns what was done, in words."""
        from pipeline.logbook.files import leave_out

        return self._change_file(leave_out, file)

    def bring_back(self, file: AnyPath) -> str:
        """Read one again that was left out."""
        from pipeline.logbook.files import bring_back

        return self._change_file(bring_back, file)

    def ask_again(self, file: AnyPath) -> str:
        """Take back the answers and assumptions about one, so that the next ingest asks."""
        from pipeline.logbook.files import ask_again

        return self._change_file(ask_again, file)

    def keep(self, *columns: str) -> str:
        """Keep columns as measures of the person's own: by heading, "NAME=HEADING", or "all"."""
        from pipeline.logbook.own_measures import keep_columns

        with self._changing() as settings:
            return keep_columns(self.workspace, settings, columns, self.sources().offers)

    def drop(self, measure: str) -> str:
        """Stop keeping a measure of the person's own. No file in raw/ is changed."""
        from pipeline.logbook.own_measures import drop_measure

        with self._changing() as settings:
            return drop_measure(self.workspace, settings, measure)

    def train(self, *, report: bool = True, animate: bool = False, **options: object) -> Trained:
        """Fit both models and write their results."""
        from pipeline.report.publish import train

        options = _given(options, TRAINING_OPTIONS)
        with self.workspace.locked():
            diary = self._diary(ingesting=True)
            return train(
                self.workspace, diary, options, self._listener, report=report, animate=animate
            )

    def run(
        self, *paths: AnyPath, report: bool = True, animate: bool = False, **options: object
    ) -> tuple[Ingested, Trained]:
        """Ingest and train, with no other command in between."""
        from pipeline.ingest.loading import ingest
        from pipeline.report.publish import train

        training = _given(options, (*READING_OPTIONS, *TRAINING_OPTIONS))
        reading = {key: training.pop(key) for key in READING_OPTIONS if key in training}
        workspace, listener = self.workspace, self._listener
        with workspace.locked():
            ingested = ingest(workspace, list(map(Path, paths)), reading, listener)
            return ingested, train(
                workspace, ingested.diary, training, listener, report=report, animate=animate
            )

    def report(self, week: str | None = None) -> Trained:
        """Draw the latest report again, a past week's like "2018-W44", or "all" that lack one."""
        from pipeline.report.publish import EXPLORING, last_options, redraw_week, train

        is_all = week is not None and week.strip().lower() == "all"
        named = _week(week, self._settings()) if week and not is_all else None
        with self.workspace.locked():
            diary, options = self._diary(ingesting=True), last_options(self.workspace)
            if week:
                options = {key: value for key, value in options.items() if key not in EXPLORING}
            if named:
                return redraw_week(self.workspace, diary, named, options)
            return train(self.workspace, diary, options, self._listener, with_missing_weeks=is_all)

    def summary(
        self, *, since: AnyDay | None = None, until: AnyDay | None = None, notes: bool = False
    ) -> Summary:
        """Write a period on one page, for a coach or a doctor. `notes` adds those on marks."""
        from pipeline.report.summary import write_summary

        with self._changing() as settings:
            first, last = _range(since, until, settings)
            return write_summary(self.workspace, self._diary(), first, last, with_notes=notes)

    def demo(self) -> tuple[Ingested, Trained]:
        """Fill this folder, which must be new or the demo's own, with a simulated diary."""
        from pipeline.demo.workspace import lay_out_demo, refuse_foreign_folder

        refuse_foreign_folder(self.workspace)
        with self.workspace.locked():
            lay_out_demo(self.workspace, datetime.date.today())
        self._listener.notify(f"Wrote a simulated diary to {self.workspace.raw}.")
        return self.run()

    def log(
        self,
        *,
        date: AnyDay = "today",
        confirm: bool = False,
        also: Mapping[str, Amount] | None = None,
        **values: Amount,
    ) -> Logged:
        """Record a day's measures, by name, in raw/manual.csv. `confirm` vouches for odd values.

        `also` has the person's own. One that is new is added to the config.
        """
        from pipeline.logbook.days import log_day
        from pipeline.logbook.own_measures import add_measures, measures_to_log

        _refuse_unknown(values, MEASURES)
        texts = {MEASURES[name]: str(v) for name, v in values.items() if v is not None}
        own_texts = {name: str(v) for name, v in (also or {}).items() if v is not None}
        if not (texts or own_texts):
            raise OptionError({"weight": f"give this or at least one of {', '.join(MEASURES)}"})
        with self._changing() as settings:
            day = _day(date, settings)
            own, new = measures_to_log(settings, own_texts, confirm=confirm)
            settings = settings.model_copy(update={"measure": (*settings.measure, *new)})
            logged = log_day(
                self.workspace, settings, day, settings.today(), texts | own, confirm=confirm
            )
            add_measures(self.workspace, new)
        for section in new:
            self._listener.notify(f"Added {section.name} to your own measures.")
        return logged

    def delete(self, *measures: str, date: AnyDay = "today", everywhere: bool = False) -> Logged:
        """Take back what was logged for a day, or the measures named, even from an export.

        With `everywhere`, an export's value that the log had corrected does not show again.
        """
        from pipeline.logbook.days import delete_day

        names, known = list(map(as_one_word, measures)), self._settings().all_measures
        if unknown := [name for name in names if name not in known]:
            raise OptionError({"measures": f"{unknown[0]} is none of {', '.join(known)}."})
        with self._changing() as settings:
            named = [known[name] for name in names]
            day = _day(date, settings)
            return delete_day(self.workspace, settings, day, named, everywhere=everywhere)

    def goal(
        self,
        weight: Amount = None,
        *,
        rate: Amount = None,
        by: AnyDay | None = None,
        date: AnyDay = "today",
        save: bool = True,
    ) -> GoalSet:
        """Write a goal to the config, from `date` on: a weight, "hold" or "none".

        Without `save` it is only checked.
        """
        from pipeline.logbook.goals import set_goal

        def earliest_safe_date(kg: float) -> datetime.date | None:
            options = self.plan(f"{kg} kg").choices.options
            return options[-1].arrival.likely if options and options[-1].arrival else None

        goal, pace, deadline = (None if each is None else str(each) for each in (weight, rate, by))
        with self._changing() as settings:
            return set_goal(
                self.workspace,
                settings,
                goal,
                pace,
                deadline,
                str(date),
                earliest_safe_date,
                save=save,
            )

    def bigger_days(self, days: str | Mapping[str, float]) -> str:
        """Move food to some weekdays: {"Friday": 400}, "Fri=400,Sat=300", "usual" or "none"."""
        from pipeline.logbook.bigger_days import set_bigger_days

        with self._changing() as settings:
            return set_bigger_days(
                self.workspace, settings, days, lambda: self.today().usual_bigger_days
            )

    def goals(self) -> GoalHistory:
        """Each goal so far, and how it went."""
        from pipeline.analysis.findings import analyse_today
        from pipeline.ingest.rebuild import NothingToReadError
        from pipeline.workspace.diary import Diary

        try:
            diary = self._diary()
        except NothingToReadError:
            diary = Diary([], self._settings())
        return analyse_today(diary, diary.settings.today(), {}).goal_history

    def mark(self, kind: str, dates: AnyDay = "today", *, note: str = "") -> Mark:
        """Write a mark to the config, for a day or for "FIRST..LAST"."""
        from pipeline.logbook.marks import add_mark

        with self._changing() as settings:
            return add_mark(self.workspace, settings, kind, str(dates), note)

    def marks(self) -> list[Mark]:
        """By first day. `unmark` counts them from 1."""
        return self._settings().marks_in_order

    def unmark(self, which: int | str | Mark, date: AnyDay | None = None) -> Mark:
        """Remove a mark: itself, by its number, or by its kind and one of its days."""
        from pipeline.logbook.marks import remove_mark

        named = which if isinstance(which, Mark) else str(which)
        with self._changing() as settings:
            return remove_mark(self.workspace, settings, named, str(date or ""))

    def today(self, *, steps: Amount = None, calories: Amount = None) -> Findings:
        """Today's standing and advice, given what the day is expected to hold."""
        from pipeline.analysis.findings import analyse_today

        planned, diary = self._amounts(steps, calories), self._diary()
        return analyse_today(diary, diary.settings.today(), planned)

    def plan(
        self, goal: Amount = None, *, calories: Amount = None, steps: Amount = None
    ) -> Outlook:
        """The paces to a goal, or what a daily intake would bring."""
        kcal = self._amounts(None, calories).get(CALORIES)
        findings, kg = self.today(steps=steps), None
        if goal:
            from pipeline.logbook.goals import checked_goal, weighing_on

            settings = findings.settings
            kg, _ = checked_goal(str(goal), weighing_on(self.workspace, settings, settings.today()))
        return findings.outlook(kg, kcal, has_steps=steps is not None)

    def effects(self, *, since: AnyDay | None = None, until: AnyDay | None = None) -> Effects:
        """What goes with more food or a heavier morning: measures, weekdays and marks."""
        from pipeline.analysis.findings import analyse_as_chosen

        first, last = _range(since, until, self._settings())
        diary = self._diary().with_options({"since": first, "until": last})
        return analyse_as_chosen(diary).effects

    def history(self, days: int = 14, *, until: AnyDay | None = None) -> RecentDays:
        """The latest days, with the source of each value."""
        if days < 1:
            raise OptionError({"days": "give 1 or more."})
        _, last = _range(None, until, self._settings())
        return self._diary(with_sources=True).recent_days(days, last)

    def export(
        self,
        file: AnyPath | None = None,
        *,
        since: AnyDay | None = None,
        until: AnyDay | None = None,
        force: bool = False,
    ) -> Exported:
        """Write the days with their estimates, targets and marks to a .csv or .xlsx."""
        from pipeline.report.export import export_days, export_path

        path = export_path(self.workspace, Path(file) if file else None, force=force)
        with self._changing() as settings:
            first, last = _range(since, until, settings)
            return export_days(self._diary(), path, first, last)

    def fit(
        self,
        file: AnyPath,
        x: str | None = None,
        y: str | None = None,
        learning_rate: float | None = None,
    ) -> Fitted:
        """Fit a straight line to two columns of any table, and draw it."""
        from pipeline.ingest.formats.number_columns import read_pairs
        from pipeline.report.straight_line import fit_columns

        pairs = read_pairs(Path(file), x, y)
        if lines := pairs.skipped_lines:
            self._listener.notify(
                f"Skipped {count(len(lines), 'row')} without two numbers, "
                f"the first on line {lines[0]}."
            )
        with self.workspace.locked():
            return fit_columns(self.workspace, pairs.points, pairs.names, learning_rate)

    def daily(self) -> pd.DataFrame:
        """The columns of daily.csv, for raw/ as it stands."""
        from pipeline.analysis.frames import daily_frame

        return daily_frame(self._diary())

    def estimates(self) -> pd.DataFrame:
        """The columns of estimates.csv, for raw/ as it stands."""
        from pipeline.analysis.findings import analyse
        from pipeline.analysis.frames import estimates_frame

        return estimates_frame(analyse(self._diary().as_chosen()))

    def weeks(self) -> pd.DataFrame:
        """A row for each week, under its first day: the check-in day, by default Monday."""
        from pipeline.analysis.estimates import estimate
        from pipeline.analysis.frames import weeks_frame

        return weeks_frame(estimate(self._diary().as_chosen()))

    def _settings(self) -> Settings:
        return load_settings(self.workspace.config)

    @contextmanager
    def _changing(self) -> Iterator[Settings]:
        if not (self.workspace.root if self._is_found else self.workspace.raw).is_dir():
            raise DataError(
                f"There is no diary in {self.workspace.root.resolve()}, so nothing was written. "
                "Go to your diary's folder, or start one with `track init`.",
                "workspace",
            )
        with self.workspace.locked():
            yield self._settings()

    def _change_file(self, change: Change, file: AnyPath) -> str:
        with self._changing() as settings:
            return change(self.workspace, settings, str(file), self.sources().files)

    def _amounts(self, steps: Amount, calories: Amount) -> dict[Measure, float]:
        if steps is None and calories is None:
            return {}  # without waiting for the logbook, which loads the readers
        from pipeline.logbook.days import checked_amount

        return {
            measure: checked_amount(measure, str(amount), self._settings().style)
            for measure, amount in ((STEPS, steps), (CALORIES, calories))
            if amount is not None
        }

    def _diary(self, *, ingesting: bool = False, with_sources: bool = False) -> Diary:
        from pipeline.ingest.loading import load_diary

        return load_diary(
            self.workspace, self._listener, ingesting=ingesting, with_sources=with_sources
        )


def _day(written: AnyDay, settings: Settings, option: str = "date") -> datetime.date:
    from pipeline.logbook.when import parse_day

    return parse_day(str(written), settings.today(), settings.date_order, option=option)


def _range(
    since: AnyDay | None, until: AnyDay | None, settings: Settings
) -> tuple[datetime.date | None, datetime.date | None]:
    first = _day(since, settings, "since") if since else None
    return first, _day(until, settings, "until") if until else None


def _week(name: str, settings: Settings) -> Week:
    try:
        return Week.named(name, settings.check_in_weekday)
    except ValueError:
        raise OptionError({"week": f"write a week like 2018-W44, or all, not {name}."}) from None


def _refuse_unknown(given: Collection[str], known: Collection[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise OptionError(dict.fromkeys(unknown, f"not one of {', '.join(known)}"))


def _given(options: Mapping[str, object], known: Collection[str]) -> dict[str, object]:
    """Checked at once, so that a wrong call fails before any work is done."""
    _refuse_unknown(options, known)
    Settings().overridden(options)
    return {key: options[key] for key in known if options.get(key) is not None}
