"""The latest days, with the file that each value came from."""

from datetime import date
from typing import NamedTuple

from pipeline.diary.measures import MEASURES
from pipeline.diary.table import Day
from pipeline.diary.wording import Style
from pipeline.workflows.ingesting import read_live
from pipeline.workflows.listener import Listener
from pipeline.workspace.config import Mark, Settings
from pipeline.workspace.folders import Workspace

CONFIG_SOURCE = "config/track.toml"


class SourcedDay(NamedTuple):
    day: Day
    sources: dict[str, str]
    """By column, a file in raw/ or the config. A budget that is carried on has none."""
    marks: list[Mark]


class RecentDays(NamedTuple):
    days: list[SourcedDay]
    style: Style


def recent_days(
    workspace: Workspace, settings: Settings, days: int, until: date | None, listener: Listener
) -> RecentDays:
    diary, rows = read_live(workspace, settings, listener, with_sources=True), []
    for day in [day for day in diary.days if day.date <= (until or date.max)][-days:]:
        claims = {
            m.column: diary.chosen[name].get(day.date.toordinal()) for name, m in MEASURES.items()
        }
        sources = {column: claim.export.path for column, claim in claims.items() if claim}
        if day.calories == 0:
            sources.setdefault("calories", CONFIG_SOURCE)
        marks = [mark for mark in settings.mark if mark.days.covers(day.date)]
        rows.append(SourcedDay(day, sources, marks))
    return RecentDays(rows, diary.settled(settings).style)
