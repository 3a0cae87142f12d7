"""Writing the results into reports/. Hold the workspace's lock while calling."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from pipeline.analysis.findings import Findings
from pipeline.diary.wording import week_name
from pipeline.report.charts.boundary import boundary, settling_frames
from pipeline.report.charts.chart import Chart
from pipeline.report.outputs import estimates_csv
from pipeline.report.render.png import gif_bytes, picture, png_bytes
from pipeline.report.sections.quality import Provenance
from pipeline.workspace.folders import Workspace
from pipeline.workspace.storage import replace_files

PICTURE = "boundary.png"
WEEK_NAME = re.compile(r"\d{4}-W\d\d")


def _pictures(charts: Iterable[Chart]) -> dict[str, bytes]:
    # Compressing a picture frees the interpreter, so it overlaps with drawing the next.
    with ThreadPoolExecutor(1) as pool:
        jobs = {f"{chart.name}.png": pool.submit(png_bytes, picture(chart)) for chart in charts}
        return {name: job.result() for name, job in jobs.items()}


def _in_folder(folder: Path, files: dict[str, bytes]) -> dict[Path, bytes]:
    return {folder / name: content for name, content in files.items()}


def _results(workspace: Workspace, findings: Findings, model_json: str) -> dict[Path, bytes]:
    return {
        workspace.reports / "estimates.csv": estimates_csv(findings.assessment),
        workspace.model: f"{model_json}\n".encode(),
    }


def publish_results(workspace: Workspace, findings: Findings, model_json: str) -> None:
    """Everything but the report."""
    pictures = _in_folder(workspace.reports, _pictures(filter(None, [boundary(findings)])))
    replace_files(pictures | _results(workspace, findings, model_json))
    if not pictures:
        (workspace.reports / PICTURE).unlink(missing_ok=True)


def _publish_pages(
    findings: Findings,
    provenance: Provenance,
    links: dict[Path, list[str] | None],
    along_with: dict[Path, bytes],
) -> None:
    """A report in each folder of `links`, linking to the weeks given for it."""
    from pipeline.report.render.page import (  # loads pandas and Jinja2
        CHARTS,
        all_charts,
        render_pages,
    )

    charts = all_charts(findings)
    pictures = _pictures(charts.values())
    pages = render_pages(findings, charts, provenance, links.values())
    files: dict[Path, bytes] = {}
    for folder, page in zip(links, pages, strict=True):
        files |= _in_folder(folder, pictures | {"index.html": page})
    replace_files(files | along_with)
    # A chart that can no longer be drawn must not linger from an earlier run.
    for folder, name in product(links, CHARTS.keys() - charts.keys()):
        (folder / f"{name}.png").unlink(missing_ok=True)


def publish_report(
    workspace: Workspace, findings: Findings, provenance: Provenance, model_json: str, *, keep: bool
) -> None:
    """The results and the latest report. `keep` copies it for its week, if that is still open."""
    week = week_name(findings.days[-1].date)
    kept = {page.parent.name for page in workspace.weeks.glob("*/index.html")}
    kept = set(filter(WEEK_NAME.fullmatch, kept))
    keep &= not (week in kept and max(kept) > week)
    links: dict[Path, list[str] | None] = {
        workspace.reports: sorted(kept | {week} if keep else kept, reverse=True)
    }
    if keep:
        links[workspace.weeks / week] = None
    _publish_pages(findings, provenance, links, _results(workspace, findings, model_json))


def publish_week(
    workspace: Workspace, week: str, findings: Findings, provenance: Provenance
) -> Path:
    _publish_pages(findings, provenance, {workspace.weeks / week: None}, {})
    return workspace.weeks / week / "index.html"


def publish_animation(
    workspace: Workspace, findings: Findings, progress: Callable[[int, int], None]
) -> Path | None:
    if not findings.boundary:
        return None
    charts, frames = settling_frames(findings, findings.boundary), []
    for chart in charts:
        frames.append(picture(chart))
        progress(len(frames), len(charts))
    path = workspace.reports / "boundary.gif"
    replace_files({path: gif_bytes(frames)})
    return path
