"""`Tracker`: every workflow, for the command line and for Python alike. It prints nothing.

Each method imports what it needs, so that a quick one does not wait for numpy or matplotlib.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable, Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.diary.measures import CALORIES, MEASURES, STEPS
from pipeline.errors import DataError, OptionError
from pipeline.workflows.listener import Listener
from pipeline.workspace.choices import READING_OPTIONS, TRAINING_OPTIONS
from pipeline.workspace.config import Settings, load_settings
from pipeline.workspace.folders import Workspace, enclosing_workspace, named_folder

if TYPE_CHECKING:
    import pandas as pd

    from pipeline.analysis.history import History
    from pipeline.analysis.today import Today
    from pipeline.ingest.questions import Choice
    from pipeline.ingest.rebuild import Diary
    from pipeline.logbook.days import Logged
    from pipeline.workflows.fitting import Fitted
    from pipeline.workflows.ingesting import Ingested
    from pipeline.workflows.setting_up import SetUp
    from pipeline.workflows.training import Trained

AnyPath = str | PathLike[str]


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
        from pipeline.workflows.setting_up import ANSWERS, checked_answers, set_up

        _refuse_unknown(answers, ANSWERS)
        values = checked_answers(answers)
        with self.workspace.locked():
            return set_up(self.workspace, values)

    def ingest(self, *paths: AnyPath, **options: object) -> Ingested:
        """Copy what is usable at `paths` into raw/, and rebuild the daily table."""
        from pipeline.workflows.ingesting import ingest

        options = _given(options, READING_OPTIONS)
        with self.workspace.locked():
            return ingest(self.workspace, list(map(Path, paths)), options, self._listener)

    def answer(self, choice: Choice) -> None:
        """Save one of the choices of a question that an ingest has put."""
        from pipeline.workspace.config_writer import save_file_rule, save_settings

        with self.workspace.locked():
            if choice.file:
                save_file_rule(self.workspace.config, choice.lines)
            else:
                save_settings(self.workspace.config, choice.keys)

    def train(self, *, report: bool = True, animate: bool = False, **options: object) -> Trained:
        """Fit both models and write their results."""
        from pipeline.workflows.training import train

        options = _given(options, TRAINING_OPTIONS)
        with self.workspace.locked():
            return train(self.workspace, options, self._listener, report=report, animate=animate)

    def run(
        self, *paths: AnyPath, report: bool = True, animate: bool = False, **options: object
    ) -> tuple[Ingested, Trained]:
        """Ingest and train, with no other command in between."""
        from pipeline.workflows.ingesting import ingest
        from pipeline.workflows.training import train

        training = _given(options, (*READING_OPTIONS, *TRAINING_OPTIONS))
        reading = {key: training.pop(key) for key in READING_OPTIONS if key in training}
        workspace, listener = self.workspace, self._listener
        with workspace.locked():
            ingested = ingest(workspace, list(map(Path, paths)), reading, listener)
            diary = ingested.rebuilt.diary
            return ingested, train(
                workspace, training, listener, diary, report=report, animate=animate
            )

    def report(self, week: str | None = None) -> Trained:
        """Draw the latest report again, or that of a past week such as "2018-W44"."""
        from pipeline.workflows.training import last_day_of, redraw

        sunday = last_day_of(week) if week else None
        with self.workspace.locked():
            return redraw(self.workspace, sunday, self._listener)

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
        date: datetime.date | str = "today",
        confirm: bool = False,
        **values: float | str | None,
    ) -> Logged:
        """Record a day's measures, by name, in raw/manual.csv. `confirm` vouches for odd values."""
        from pipeline.logbook.days import log_day, parse_day

        _refuse_unknown(values, MEASURES)
        texts = {MEASURES[name]: str(v) for name, v in values.items() if v is not None}
        if not texts:
            raise OptionError({"weight": f"give this or at least one of {', '.join(MEASURES)}"})
        if not (self.workspace.root if self._is_found else self.workspace.raw).is_dir():
            raise DataError(
                f"There is no diary in {self.workspace.root.resolve()}, so nothing was logged. "
                "Go to your diary's folder, or start one with `track init`.",
                "workspace",
            )
        settings = self._settings()
        today = settings.today()
        day = parse_day(str(date), today, settings.date_order)
        with self.workspace.locked():
            return log_day(self.workspace, settings, day, today, texts, confirm=confirm)

    def today(
        self, *, steps: float | str | None = None, calories: float | str | None = None
    ) -> Today:
        """Today's standing and advice, given what the day is expected to hold."""
        from pipeline.analysis.today import assess_today
        from pipeline.logbook.days import checked_amount

        planned = {
            measure: checked_amount(measure, str(amount))
            for measure, amount in ((STEPS, steps), (CALORIES, calories))
            if amount is not None
        }
        settings = self._settings()
        diary = self._live_diary(settings)
        return assess_today(diary.days, diary.settled(settings), settings.today(), planned)

    def fit(
        self,
        file: AnyPath,
        x: str | None = None,
        y: str | None = None,
        learning_rate: float | None = None,
    ) -> Fitted:
        """Fit a straight line to two columns of any table, and draw it."""
        from pipeline.workflows.fitting import fit_columns

        with self.workspace.locked():
            return fit_columns(self.workspace, Path(file), x, y, learning_rate, self._listener)

    def daily(self) -> pd.DataFrame:
        """The columns of daily.csv, for raw/ as it stands."""
        from pipeline.analysis.frames import daily_frame

        return daily_frame(self._live_diary(self._settings()).days)

    def estimates(self) -> pd.DataFrame:
        """The columns of estimates.csv, for raw/ as it stands."""
        from pipeline.analysis.frames import estimates_frame

        return estimates_frame(self._history())

    def weeks(self) -> pd.DataFrame:
        """A row for each week, under its Monday."""
        from pipeline.analysis.frames import weeks_frame

        return weeks_frame(self._history())

    def _settings(self) -> Settings:
        return load_settings(self.workspace.config)

    def _live_diary(self, settings: Settings) -> Diary:
        from pipeline.workflows.ingesting import read_live

        return read_live(self.workspace, settings, self._listener)

    def _history(self) -> History:
        from pipeline.analysis.findings import history_of

        settings = self._settings()
        diary = self._live_diary(settings)
        return history_of(diary.days, diary.settled(settings))


def _refuse_unknown(given: Collection[str], known: Collection[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise OptionError(dict.fromkeys(unknown, f"not one of {', '.join(known)}"))


def _given(options: Mapping[str, object], known: Collection[str]) -> dict[str, object]:
    """Checked at once, so that a wrong call fails before any work is done."""
    _refuse_unknown(options, known)
    Settings().overridden(options)
    return {key: options[key] for key in known if options.get(key) is not None}
