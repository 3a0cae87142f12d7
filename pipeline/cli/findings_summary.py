"""What `track train` prints."""

from collections.abc import Iterable, Iterator
from datetime import date

from pipeline.analysis.findings import Findings
from pipeline.cli.console import notice, paragraph, say
from pipeline.coach.advice import Advice
from pipeline.diary.table import OLD_AFTER_DAYS
from pipeline.diary.wording import long_date
from pipeline.report.sections import advice as advice_sentences
from pipeline.report.sections import body as body_sentences
from pipeline.report.sections import tipping as tipping_sentences


def warn_if_old(last: date) -> None:
    if (date.today() - last).days > OLD_AFTER_DAYS:
        notice(f"This data is old: it ends on {long_date(last)}.")


def print_cautions(advice: Advice) -> None:
    for caution in advice.cautions:
        paragraph(f"Caution: {caution.message}", indent="")


def _section(title: str, lines: Iterable[str]) -> None:
    if lines := list(lines):
        say(f"\n{title}")
        for line in lines:
            paragraph(line)


def print_findings(findings: Findings) -> None:
    _section(f"Your weight on {long_date(findings.days[-1].date)} (80% ranges)", _body(findings))
    _section("Where the scale tips (95% ranges)", _tipping(findings))
    _section("The record, each forecast from earlier days only", _record(findings))
    _section("The fit", _fit(findings))
    say()


def _body(findings: Findings) -> Iterator[str]:
    standing, style = findings.standing, findings.style
    if not standing:
        yield body_sentences.NO_WEIGHTS
        return
    yield body_sentences.trend(standing, style)
    yield from body_sentences.rate(standing, style)
    yield from body_sentences.maintenance(standing)
    yield from advice_sentences.target(findings.advice, style)
    yield from advice_sentences.about_target(findings.advice, standing, findings.settings.person)
    yield from advice_sentences.goal(findings.advice, standing, style)
    yield from body_sentences.water(standing, style)
    yield from body_sentences.tomorrow(standing, style)
    yield from body_sentences.week_ahead(findings)
    yield from body_sentences.weekdays(findings)
    if standing.needs:
        yield standing.needs


def _tipping(findings: Findings) -> Iterator[str]:
    if findings.boundary:
        yield tipping_sentences.MOSTLY_WATER
    yield from tipping_sentences.basis(findings)
    yield from tipping_sentences.effects(findings)


def _record(findings: Findings) -> Iterator[str]:
    yield from body_sentences.record(findings.record, findings.style)
    if findings.boundary and findings.boundary.forward:
        yield from tipping_sentences.forward_record(findings.boundary)
        rows = tipping_sentences.score_rows(findings.boundary.forward)[1:]
        scores = ", ".join(f"{name} {ours} ({usual})" for name, ours, usual in rows)
        yield f"Its other scores (and the guess's): {scores}."


def _fit(findings: Findings) -> Iterator[str]:
    if fit := findings.boundary:
        names = ("intercept", *fit.features)
        pairs = zip(names, fit.trace.theta, strict=True)
        yield "theta: " + ", ".join(f"{name} {value:.5f}" for name, value in pairs)
        if findings.tipping and findings.tipping.has_clear_effect:
            yield f"Boundary: {tipping_sentences.equation(fit)}"
        else:
            yield "Boundary: not pinned down by these days."
        yield tipping_sentences.fit_details(findings, fit)
