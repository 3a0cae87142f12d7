"""The days, estimates, targets and marks as one CSV or workbook."""

import io
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.errors import DataError, OptionError
from pipeline.workflows.ingesting import read_live
from pipeline.workflows.listener import Listener
from pipeline.workspace.config import Settings
from pipeline.workspace.folders import Workspace
from pipeline.workspace.storage import escape_formula, replace_files

if TYPE_CHECKING:
    import pandas as pd

FORMATS = (".csv", ".xlsx")


class Exported(NamedTuple):
    file: Path
    first: date
    last: date


def export_path(workspace: Workspace, file: Path | None, *, force: bool) -> Path:
    own = workspace.reports / "export.csv"
    path = file.expanduser() if file else own
    path = path / own.name if path.is_dir() else path
    if path.suffix.lower() not in FORMATS:
        raise OptionError({"file": "end the name in .csv or .xlsx."})
    if path.resolve().is_relative_to(workspace.raw.resolve()):
        raise OptionError(
            {"file": "choose a place outside raw/, where it would be read as new data."}
        )
    if path.exists() and not force and path.resolve() != own.with_suffix(path.suffix).resolve():
        raise DataError(
            f"{path} already exists and was left as it is. It can be replaced.", "force"
        )
    return path


def export_days(
    workspace: Workspace,
    settings: Settings,
    path: Path,
    days: tuple[date | None, date | None],
    listener: Listener,
) -> Exported:
    """The estimates are those of the whole diary, whatever the range. Hold the lock."""
    from pipeline.analysis.assessment import assess
    from pipeline.analysis.findings import chosen_days
    from pipeline.analysis.frames import export_frame

    diary = read_live(workspace, settings, listener)
    chosen = chosen_days(diary.days, settings)
    frame = export_frame(chosen, assess(chosen, diary.settled(settings)), settings.mark)
    frame.index = frame.index.map(lambda stamp: stamp.date())
    frame = frame.loc[[(days[0] or day) <= day <= (days[1] or day) for day in frame.index]]
    if frame.empty:
        raise DataError(
            f"No day lies in that range. The data runs from {chosen[0].date} to {chosen[-1].date}."
        )
    frame = frame.astype({"gained": "Int8"})
    replace_files({path: _csv(frame) if path.suffix.lower() == ".csv" else _workbook(frame)})
    return Exported(path, frame.index[0], frame.index[-1])


def _csv(frame: "pd.DataFrame") -> bytes:
    frame = frame.assign(notes=frame["notes"].map(escape_formula))
    text = frame.to_csv(lineterminator="\n", float_format="%.10g")
    return text.encode("ascii" if text.isascii() else "utf_8_sig")  # Excel needs the mark


def _workbook(frame: "pd.DataFrame") -> bytes:
    import pandas as pd

    stream, as_text = io.BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}
    with pd.ExcelWriter(stream, "xlsxwriter", engine_kwargs={"options": as_text}) as book:
        frame.reset_index().to_excel(book, sheet_name="Days", index=False, freeze_panes=(1, 1))
        for place, name in enumerate(["date", *frame.columns]):
            book.sheets["Days"].set_column(place, place, max(len(name) + 2, 11))
    return stream.getvalue()
