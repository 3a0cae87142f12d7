"""The report: one self-contained page, and the charts that it shows."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipeline.analysis.findings import Findings
from pipeline.diary.table import OLD_AFTER_DAYS
from pipeline.diary.wording import long_date, short_date, week_name
from pipeline.report.charts import boundary, diagnostics, habits, weight
from pipeline.report.charts.chart import COLOURS, Chart
from pipeline.report.render import svg
from pipeline.report.sections import body, check_in, headline, journey, quality, tipping, trust
from pipeline.report.sections.weeks import weeks_table
from pipeline.report.sections.workings import workings

CHARTS = {
    "weight-recent": weight.recent_weight,
    "weight-history": weight.weight_history,
    "boundary": boundary.boundary,
    "features": boundary.each_feature_alone,
    "change": boundary.size_of_change,
    "intake": habits.intake,
    "steps": habits.steps,
    "weekdays": habits.weekdays,
    "calendar": habits.calendar,
    "convergence": diagnostics.convergence,
    "learning-rates": diagnostics.learning_rates,
    "ridge-path": diagnostics.ridge_path,
    "roc": diagnostics.roc_and_calibration,
}


def all_charts(findings: Findings) -> dict[str, Chart]:
    return {name: chart for name, draw in CHARTS.items() if (chart := draw(findings))}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pipeline.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(old_after_days=OLD_AFTER_DAYS, colours=COLOURS, units=svg.UNITS)
    return environment


def _content(findings: Findings, provenance: quality.Provenance) -> dict[str, object]:
    """Everything that the page says, ready to be put in place."""
    standing, style, last = findings.standing, findings.style, findings.days[-1].date
    today = findings.today
    monday = last - timedelta(last.weekday())
    sunday = monday + timedelta(6)
    about_weight = standing and [
        *body.observations(standing, style),
        *body.water(standing, style),
        *body.tomorrow(standing, style),
        *body.week_ahead(findings),
    ]
    return {
        "week": week_name(last),
        "period": f"{short_date(monday)} to {short_date(sunday)} {sunday.year}",
        "last_date": last,
        "last_date_text": long_date(last),
        "simulated": provenance.simulated,
        "cautions": findings.advice.cautions,
        "check_in_title": check_in.title(findings.advice),
        "check_in": today.has_check_in
        and list(check_in.sentences(findings.advice, style, logs_food=today.logs_food)),
        "logs_food": findings.logs_food,
        "goals": list(journey.goals(findings.phases, (), style)),
        "title": headline.title(findings),
        "staleness": list(quality.staleness(findings)),
        "tiles": list(headline.tiles(findings)),
        "progress": headline.progress(findings),
        "summary": list(headline.summary(findings)),
        "about_weight": about_weight,
        "mostly_water": findings.training.days and tipping.MOSTLY_WATER,
        "about_boundary": findings.boundary
        and [*tipping.basis(findings), *tipping.effects(findings)],
        "about_steps": standing and list(body.step_cost(standing, style)),
        "about_weekdays": list(body.weekdays(findings)),
        "weeks": weeks_table(findings),
        "comparisons": list(trust.comparisons(findings)),
        "about_trust": list(trust.remarks(findings)),
        "left_out": list(quality.left_out(findings, provenance)),
        "to_learn_more": list(quality.to_learn_more(findings)),
        "workings": workings(findings),
    }


def render_pages(
    findings: Findings,
    charts: dict[str, Chart],
    provenance: quality.Provenance,
    links: Iterable[Sequence[str] | None],
) -> list[bytes]:
    """One page for each list of kept weeks to link to. A week's own copy has None."""
    draw = vars(_environment().get_template("charts.html").module)["draw"]
    render = partial(
        _environment().get_template("page.html").render,
        _content(findings, provenance),
        charts=charts,
        markers=svg.markers(charts.values()),
        figures={name: draw(chart, *svg.laid_out(chart)) for name, chart in charts.items()},
    )
    return [render(kept_weeks=kept_weeks).encode(errors="replace") for kept_weeks in links]
