"""What `track train` prints."""

from collections.abc import Iterable, Iterator
from datetime import date

from pipeline.analysis.findings import Findings
from pipeline.cli.console import notice, paragraph, say
from pipeline.coach.advice import Advice
from pipeline.daily import OLD_AFTER_DAYS
from pipeline.report import advice_sentences, body_sentences, scale_sentences
from pipeline.wording import long_date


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
    _section("Where the scale tips (95% ranges)", _scale(findings))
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
    yield from advice_sentences.about_target(findings.advice, standing, findings.person)
    yield from advice_sentences.goal(findings.advice, standing, style)
    yield from body_sentences.water(standing, style)
    yield from body_sentences.tomorrow(standing, style)
    yield from body_sentences.week_ahead(findings)
    yield from body_sentences.weekdays(findings)
    if standing.needs:
        yield standing.needs


def _scale(findings: Findings) -> Iterator[str]:
    if findings.scale:
        yield scale_sentences.MOSTLY_WATER
    yield from scale_sentences.basis(findings)
    yield from scale_sentences.effects(findings)


def _record(findings: Findings) -> Iterator[str]:
    yield from body_sentences.record(findings.record, findings.style)
    if findings.scale and findings.scale.forward:
        yield from scale_sentences.forward_record(findings.scale)
        rows = scale_sentences.score_rows(findings.scale.forward)[1:]
        scores = ", ".join(f"{name} {ours} ({usual})" for name, ours, usual in rows)
        yield f"Its other scores (and the guess's): {scores}."


def _fit(findings: Findings) -> Iterator[str]:
    if scale := findings.scale:
        names = ("intercept", *scale.features)
        pairs = zip(names, scale.trace.theta, strict=True)
        yield "theta: " + ", ".join(f"{name} {value:.5f}" for name, value in pairs)
        if findings.tipping and findings.tipping.has_clear_effect:
            yield f"Boundary: {scale_sentences.equation(scale)}"
        else:
            yield "Boundary: not pinned down by these days."
        yield scale_sentences.fit_details(findings, scale)
