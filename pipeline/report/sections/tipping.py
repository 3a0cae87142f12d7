"""The logistic model's findings in plain words. They describe the scale, and are never a diet."""

from collections.abc import Iterator

import numpy as np

from pipeline.analysis.boundary import BoundaryFit, Forward, obstacle
from pipeline.analysis.findings import Findings
from pipeline.analysis.tipping import Tipping
from pipeline.analysis.training_set import TrainingSet
from pipeline.diary.units import KM_PER_MILE
from pipeline.diary.wording import Style, count, figure, hundreds, long_date
from pipeline.models.arrays import Estimate, Floats

MOSTLY_WATER = (
    "Tomorrow's reading is mostly water and food, not fat. These numbers describe where the "
    "scale tips overnight, not what to eat."
)
# Past these, a break-even point's range has no useful end.
BELIEVABLE_KCAL = 10_000
BELIEVABLE_STEPS = 60_000


def _ranged(
    number: Estimate, unit: str, digits: int = -1, most: float = 1e6, scale: float = 1
) -> str:
    value, low, high = (figure(round(scale * end, digits)) for end in number)
    if number.low < 0:
        spread = "very uncertain" if number.high > most else f"anywhere up to {high}"
    else:
        spread = f"{low} or more" if number.high > most else f"{low} to {high}"
    return f"{value} {unit} ({spread})"


def _odds(ratio: Estimate) -> str:
    value, low, high = (figure(min(end, 999), 2) for end in ratio)
    return f"multiplies the odds of a gain by {value} ({low} to {high})"


def shown_line(fit: BoundaryFit, theta_index: int = -1) -> Floats:
    """A feature whose sign is the wrong way round is held at its mean, and tilts nothing."""
    theta = fit.trace.thetas[theta_index]
    signs = np.array([0, *(1 if name == "surplus" else -1 for name in fit.features)])
    return fit.real(np.where(signs * theta < 0, 0, theta))


def equation(line: Floats, style: Style) -> str:
    zero, per_kcal, per_step = line
    if per_step and abs(per_kcal / per_step) < 1000 and abs(zero / per_step) < 1e6:
        slope = -per_kcal / per_step / style.per_kcal
        term = f" + {figure(slope, 2)} × surplus" if slope else ""
        return f"steps = {figure(-zero / per_step)}{term}"
    if per_kcal and abs(zero / per_kcal) < 1e5:
        return f"surplus = {style.energy(-zero / per_kcal, 0, signed=True)}"
    return "none within reach"


def held_feature(fit: BoundaryFit) -> str:
    """What to add where the line shown is not the whole fit."""
    _, has_surplus, has_steps = shown_line(fit) != 0
    if len(fit.features) == 1 or has_surplus == has_steps:
        return ""
    return f", at your usual {'steps' if has_surplus else 'food'}"


def _is_pinned_down(findings: Findings, fit: BoundaryFit) -> bool:
    """Some effect is clear, and the line has days on both sides."""
    days = [(1, day.surplus, day.steps) for day in findings.training.days]
    log_odds = np.nan_to_num(np.array(days, dtype=np.float64)) @ shown_line(fit)
    is_clear = findings.tipping is not None and findings.tipping.has_clear_effect
    return is_clear and bool(log_odds.min() < 0 < log_odds.max())


def boundary_line(findings: Findings, fit: BoundaryFit) -> str:
    if not _is_pinned_down(findings, fit):
        return "Boundary: not pinned down by these days."
    return f"Boundary: {equation(shown_line(fit), findings.style)}{held_feature(fit)}."


def finding(findings: Findings) -> Iterator[str]:
    """The short of it."""
    if not (findings.tipping and (fit := findings.boundary)):
        yield obstacle(findings.training) or ""
        return
    yield boundary_line(findings, fit)
    if _is_pinned_down(findings, fit):
        points = _break_evens(findings.tipping, findings)
        yield " ".join([*points, "That is overnight water and food, not what to eat."])


def basis(findings: Findings) -> Iterator[str]:
    training, fit = findings.training, findings.boundary
    if not fit:
        yield obstacle(training) or ""
        return
    tie = "a gain" if findings.settings.ties == "gain" else "no gain"
    against = "your budget"
    if not training.uses_budget:
        against = f"your median intake, {findings.style.energy(training.baseline_kcal, 0)}"
    yield (
        f"The scale rose after {training.gain_days:,} of {count(len(training.days), 'day')} "
        f"(an unchanged weight counts as {tie}). Surplus is food minus {against}."
    )
    if not training.uses_steps:
        yield "There are too few days with steps, so the fit uses surplus alone."
    elif len(fit.features) == 1:
        other = "Surplus is" if fit.features == ("steps",) else "Steps are"
        yield f"{other} the same on every day, so the fit uses {fit.features[0]} alone."
    if fit.separable:
        yield (
            "A line splits these days perfectly, which leaves no best fit without a ridge. "
            f"A ridge of {fit.ridge:g} was used. More days will settle it."
        )


def effects(findings: Findings) -> Iterator[str]:
    """Ranges are 95%."""
    tipping, fit, training = findings.tipping, findings.boundary, findings.training
    if not tipping or not fit:
        return
    style = findings.style
    for name, verdict, odds, amount, oddly in (
        ("food", tipping.surplus, tipping.odds_per_100_kcal, style.energy(100), "fewer"),
        ("steps", tipping.steps, tipping.odds_per_1000_steps, "1,000 steps", "more"),
    ):
        if odds:
            yield f"Each extra {amount} {_odds(odds)}."
        elif verdict == "unclear":
            yield f"These days do not show a clear effect of {name} on whether the scale rises."
        elif verdict == "wrong sign":
            yield (
                f"More {name} went with {oddly} gains here. That is the wrong way round, so "
                "something else is at work and no number is given."
            )
    yield from _break_evens(tipping, findings)
    yield from _exchange_rate(tipping, findings)
    if fit.change_line and fit.change_line.slope.low > 0:
        value, low, high = (1000 * kg for kg in fit.change_line.slope)
        yield (
            f"As for how far it moves, {style.energy(1000)} more adds {style.amount(value, 2)} "
            f"to the next reading ({figure(style.per_kg * low, 2)} to {style.amount(high, 2)})."
        )
    yield from _decisive_day(fit, training, findings)


def _break_evens(tipping: Tipping, findings: Findings) -> Iterator[str]:
    style = findings.style
    for point in tipping.break_evens:
        article = "an" if point.kind == "active" else "a"
        day = f"On {article} {point.kind} day"
        day += f" ({hundreds(point.steps)} steps)" if point.steps else ""
        intake = _ranged(point.intake_kcal, style.energy_unit, -1, BELIEVABLE_KCAL, style.per_kcal)
        yield f"{day} the scale tips at {intake}."
    if tipping.break_even_steps and not tipping.break_evens:
        steps = _ranged(tipping.break_even_steps, "steps", -2, BELIEVABLE_STEPS)
        yield f"On a day at your {findings.training.baseline_name} the scale tips at {steps}."


def _exchange_rate(tipping: Tipping, findings: Findings) -> Iterator[str]:
    style = findings.style
    if tipping.steps_per_100_kcal and (per_km := tipping.kcal_per_km):
        metric = style.unit == "kg"
        per_distance = Estimate(*(kcal * (1 if metric else KM_PER_MILE) for kcal in per_km))
        yield (
            f"On the next morning's scale, {_ranged(tipping.steps_per_100_kcal, 'steps')} offset "
            f"{style.energy(100)}, and a {'km' if metric else 'mile'} offsets "
            f"{_ranged(per_distance, style.energy_unit, 0, scale=style.per_kcal)}."
        )
    elif tipping.has_clear_effect and findings.training.uses_steps:
        yield (
            f"How many steps offset {style.energy(100)} cannot be said until both effects are "
            "clear."
        )


def _decisive_day(fit: BoundaryFit, training: TrainingSet, findings: Findings) -> Iterator[str]:
    if not (decisive := fit.decisive):
        return
    day = training.days[decisive.day]
    fits = (decisive.as_counted, decisive.if_flipped)
    as_gain, as_none = (
        f"{figure(v, 2)} ± {figure(e, 2)}" for v, e in fits[:: 1 if day.gained else -1]
    )
    change = findings.style.change(day.gain_kg)
    steps = f", {figure(day.steps)} steps" if training.uses_steps else ""
    feature = fit.features[decisive.coefficient - 1]
    yield (
        f"One day decides the result for {feature}: {long_date(day.date)}, "
        f"{findings.style.energy(abs(day.surplus), 0)} {'over' if day.surplus > 0 else 'under'} "
        f"{training.baseline_name}{steps}, and {change} on the scale. Counted as a gain, the "
        f"{feature} coefficient is {as_gain}; counted as no gain, {as_none}."
    )


def score_rows(forward: Forward) -> list[tuple[str, ...]]:
    """Each score's name, then its value for the boundary and for the base rate."""
    styles = (
        ("Accuracy", "accuracy", ".0%"),
        ("Precision", "precision", ".0%"),
        ("Recall", "recall", ".0%"),
        ("AUC", "auc", ".2f"),
        ("Brier score", "brier", ".3f"),
    )
    rows = []
    for name, key, style in styles:
        values = (getattr(scores, key) for scores in (forward.model, forward.base_rate))
        rows.append((name, *("n/a" if value is None else format(value, style) for value in values)))
    return rows


def forward_record(fit: BoundaryFit) -> Iterator[str]:
    if forward := fit.forward:
        yield (
            f"The boundary alone, refitted to the days before each: right on "
            f"{forward.model.accuracy:.0%} of {count(forward.model.days, 'day')}, against "
            f"{forward.base_rate.accuracy:.0%} for always guessing the usual."
        )


def solver_name(findings: Findings) -> str:
    return findings.settings.solver.replace("newton", "Newton")


def fit_details(findings: Findings, fit: BoundaryFit) -> str:
    settings, trace = findings.settings, fit.trace
    chosen = " (cross-validated)" if settings.ridge is None else ""
    ending = "settled after" if trace.outcome == "settled" else "stopped after"
    unsettled = trace.outcome != "settled" and not settings.iterations
    return (
        f"Ridge {fit.ridge:g}{chosen}. The {solver_name(findings)} solver {ending} "
        f"{count(int(trace.iterations[-1]), 'iteration')}"
        f"{', before it had settled' if unsettled else ''}."
    )
