import csv
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import pytest

from pipeline.demo.exports import export_files
from pipeline.demo.simulate import Scenario, simulate
from pipeline.diary.table import Day

PROJECT = Path(__file__).parents[1]
FIXTURES = PROJECT / "tests" / "fixtures"
COMMAND = (sys.executable, "-m", "pipeline")
IS_WINDOWS = os.name == "nt"


def put(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def configure(text):
    put("config/track.toml", text)


def rows(path="reports/daily.csv"):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def column(name, path="reports/daily.csv"):
    """The known values, by date."""
    read = str if name == "flags" else float
    return {row["date"]: read(row[name]) for row in rows(path) if row[name]}


def model():
    return json.loads(Path("reports/model.json").read_bytes())


def page():
    return Path("reports/index.html").read_text("utf-8")


def visible(html):
    """The words alone, on one line."""
    return " ".join(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", html).split())


def put_simulated(**scenario):
    days = simulate(Scenario(**scenario)).days
    for name, content in export_files(days).items():
        put(f"raw/{name}", content)
    return days


def put_diary(name="raw/diary.csv", start=date(2025, 1, 1), **columns):
    """One row a day, from lists of values."""
    lines = [",".join(["date", *columns])]
    for index, values in enumerate(zip(*columns.values(), strict=True)):
        cells = ("" if value is None else str(value) for value in values)
        lines.append(",".join([str(start + timedelta(index)), *cells]))
    return put(name, "\n".join(lines) + "\n")


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def snapshot(folder):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def start(*arguments, env=None, command=COMMAND, **options):
    """The program as a process of its own."""
    # Without bytecode, every process would compile the whole package again.
    ours = {"PYTHONPATH": str(PROJECT), "PYTHONDONTWRITEBYTECODE": ""}
    environment = os.environ | ours | (env or {})
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*command, *arguments], env=environment, **streams | options)


def finish(process):
    out, err = process.communicate(timeout=120)
    assert b"Traceback" not in (err or b""), err
    return process.returncode, out, err


def limited(**amounts):
    """Options of `start` that cap the process, like NOFILE=256. Windows has no such caps."""
    if IS_WINDOWS:
        return {}
    import resource

    def cap():
        for kind, amount in amounts.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (amount, amount))

    return {"preexec_fn": cap}


def link(name, target):
    """A symbolic link. Where none can be made, the test is skipped."""
    with suppress(OSError):
        Path(name).symlink_to(target)
    if IS_WINDOWS and not Path(name).is_symlink():
        pytest.skip("links need a privilege on Windows, and Wine makes none")


def day_of(when, calories=None, **values):
    return Day(when).with_values(calories=calories, **values)


def put_food_log(calories, start=date(2025, 1, 1)):
    """Two items a day, as an app lists them."""
    items = (
        f"{start + timedelta(n)},Meal,{part}\n"
        for n, kcal in enumerate(calories)
        for part in (100, kcal - 100)
    )
    return put("raw/food.csv", "date,item,calories\n" + "".join(items))
