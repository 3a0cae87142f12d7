"""Times each Tracker call in a warm process, and forms of track serve until the page is back."""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from itertools import count, cycle
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from speed import SIZES, lay_out
from timing import TRACK

Calls = dict[str, Callable[[], object]]
FORM = "application/x-www-form-urlencoded"
HEIGHTS = ("175 cm", "176 cm")


def tracker_calls(folder: Path) -> Calls:
    from pipeline import DataError, Tracker

    def usual_bigger_days() -> None:
        with suppress(DataError):  # a short diary may show none
            tracker.bigger_days("usual")

    tracker, heights = Tracker(folder), cycle(HEIGHTS)
    with_sleep = (f"{date.today() - timedelta(back)},{6 + back % 3}\n" for back in range(1, 41))
    (folder / "raw/nights.csv").write_text("".join(["date,sleep\n", *with_sleep]))
    tracker.run()
    reading = ("ingest", "train", "report", "review", "today", "plan", "goals", "history", "export")
    tables = ("effects", "summary", "sources", "daily", "estimates", "weeks")
    return {f"`{name}()`": getattr(tracker, name) for name in (*reading, *tables)} | {
        "`log()`, `delete()`": lambda: (tracker.log(steps=9000), tracker.delete("steps")),
        "`bigger_days()`": usual_bigger_days,
        "`leave_out()`, `bring_back()`": lambda: (
            tracker.leave_out("steps.csv"),
            tracker.bring_back("steps.csv"),
        ),
        "`ask_again()`": lambda: tracker.ask_again("steps.csv"),
        "`keep()`, `drop()`": lambda: (tracker.keep("sleep"), tracker.drop("sleep")),
        "`change_profile()`": lambda: tracker.change_profile(height=next(heights)),
        "`mark()`, `unmark()`": lambda: tracker.unmark(tracker.mark("fast")),
    }


@contextmanager
def forms(folder: Path) -> Iterator[Calls]:
    command, numbers, heights = [TRACK, "serve", "--no-open"], count(5000), cycle(HEIGHTS)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **streams) as server:
        address, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}))

        def send(form: str, body: str, kind: str = FORM, answer: bytes = b'class="told"') -> bytes:
            headers = {"Origin": address.rsplit("/", 2)[0], "Content-Type": kind}
            with opener.open(Request(address + form, body.encode(), headers)) as response:
                page = response.read()
            if answer not in page or b'<div class="problem" role' in page:
                raise SystemExit(f"The form {form} was refused.")
            return page

        def fill(form: str, **fields: object) -> bytes:
            # A form that is sent twice alike is taken for a double click, and not carried out.
            return send(form, urlencode({**fields, "run": next(numbers)}))

        def log_and_undo() -> None:
            page = fill("morning", steps=next(numbers))
            fill("undo", step=re.search(rb'name="step" value="(\w+)"', page)[1])

        def paces() -> None:
            body = urlencode({"rate": "-0.3 kg", "preview": "yes", "run": next(numbers)})
            send("goal", body, answer=b'id="paces"')

        def week_of_rows() -> None:
            days = (date.today() - timedelta(back) for back in range(1, 8))
            fill("recent", **{f"steps@{day}": next(numbers) for day in days})

        def drop() -> None:
            number, yesterday = next(numbers), date.today() - timedelta(1)
            part = f'Content-Disposition: form-data; name="files"; filename="steps{number}.csv"'
            body = f"--b\r\n{part}\r\n\r\ndate,steps\n{yesterday},{number}\n\r\n--b--\r\n"
            send("exports", body, "multipart/form-data; boundary=b")

        try:
            yield {
                "Page: log": lambda: fill("morning", steps=next(numbers)),
                "Page: seven rows": week_of_rows,
                "Page: paces": paces,
                "Page: goal": lambda: fill("goal", instead="hold"),
                "Page: bigger days": lambda: fill("bigger-days", Friday=300),
                "Page: about you": lambda: fill("you", height=next(heights)),
                "Page: drop an export": drop,
                "Page: summary": lambda: opener.open(f"{address}share").read(),
                "Page, two forms: log, undo": log_and_undo,
                "Page, two forms: leave out, bring back": lambda: (
                    fill("file", file="steps.csv", change="leave out"),
                    fill("file", file="steps.csv", change="bring back"),
                ),
                "Page, two forms: keep a column, drop it": lambda: (
                    fill("keep", column="sleep"),
                    fill("keep", drop="sleep"),
                ),
                "Page, two forms: log a measure, delete it": lambda: (
                    fill("day", new_name="gym", new_value="yes"),
                    fill("delete-own", measure="gym"),
                ),
            }
        finally:
            server.kill()


def timed(calls: Calls, runs: int) -> dict[str, float]:
    def once(call: Callable[[], object]) -> float:
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    return {name: min(once(call) for _ in range(runs)) for name, call in calls.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do
    columns = {}
    for size in ("46 days", "1 year", "10 years"):
        with tempfile.TemporaryDirectory() as root:
            lay_out(folder := Path(root, "diary"), SIZES[size], arguments.seed)
            columns[size] = timed(tracker_calls(folder), arguments.runs)
            with forms(folder) as calls:
                columns[size] |= timed(calls, arguments.runs)
    print(f"| Seconds | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in columns[size]:
        print(f"| {name} | {' | '.join(f'{column[name]:.3f}' for column in columns.values())} |")


if __name__ == "__main__":
    main()
