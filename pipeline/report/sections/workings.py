"""The tables of the logistic fit, for those who want to check it."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.analysis.findings import Findings
from pipeline.diary.wording import figure
from pipeline.report.sections import tipping

Rows = Sequence[Sequence[object]]


class Workings(NamedTuple):
    details: str
    coefficients: Rows
    scores: Rows = ()
    confusion: Rows = ()


def workings(findings: Findings) -> Workings | None:
    if not (fit := findings.boundary):
        return None
    coefficients = [
        (name.capitalize(), *(figure(end, 3) for end in estimate))
        for name, estimate in zip(("intercept", *fit.features), fit.coefficients, strict=True)
    ]
    details = tipping.fit_details(findings, fit)
    if not fit.forward:
        return Workings(details, coefficients)
    counts = fit.forward.model.confusion
    confusion = [("No gain", *counts[:2]), ("Gain", *counts[2:])]
    return Workings(details, coefficients, tipping.score_rows(fit.forward), confusion)
