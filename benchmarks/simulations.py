"""Bias and coverage of both models on seeded simulations. Needs tests/ on PYTHONPATH."""

import numpy as np
from known_odds import PER_KCAL, PER_STEP, sample, training_set
from people import PEOPLE

from pipeline.analysis.arrays import DayArrays, fit_body
from pipeline.analysis.boundary import fit_boundary
from pipeline.analysis.tipping import tipping_points
from pipeline.demo.simulate import Scenario, simulate
from pipeline.diary.person import Person
from pipeline.models.arrays import Z_80
from pipeline.models.energy.series import coming_week_mean, shifted
from pipeline.models.logistic.uncertainty import interval
from pipeline.workspace.config import Settings

SEEDS = range(1000, 1040)
TRAINING_SEEDS = range(1000, 1400)


def energy_row(person: str) -> str:
    errors, scores = [], []
    for seed in SEEDS:
        truth = simulate(Scenario(days=150, seed=seed, **PEOPLE[person]))
        body = fit_body(DayArrays(truth.days), Person())
        weights = body.inputs.weights_kg
        errors.append(body.maintenance.mean - truth.maintenance_kcal)
        pairs = (
            (truth.maintenance_kcal, body.maintenance),
            (truth.tissue_kg, body.trend),
            (shifted(weights, -1), body.next_reading),
            (coming_week_mean(weights), body.week_ahead),
        )
        scores.append([(abs(actual - ours.mean) / ours.sd)[14:] for actual, ours in pairs])
    bias = [f"{kcal:+.0f}" for kcal in np.nanmean(np.array(errors)[:, [14, 28, 56, 149]], axis=0)]
    inside = np.sum(np.array(scores) < Z_80, axis=(0, 2)) / np.isfinite(scores).sum(axis=(0, 2))
    return " | ".join([person, *bias, *(f"{share:.0%}" for share in inside)])


def logistic_row(days: int) -> str:
    covered, findings = [], []
    for seed in TRAINING_SEEDS:
        if fit := fit_boundary(training_set(*sample(days, seed)), Settings()):
            line, lines = fit.real(fit.trace.theta), fit.real(fit.resamples)
            truths = enumerate((PER_KCAL, PER_STEP), start=1)
            covered += [not interval(line[i], lines[:, i]).excludes(truth) for i, truth in truths]
        noise = training_set(*sample(days, seed, effect=0))
        if fit := fit_boundary(noise, Settings()):
            tipping = tipping_points(fit, noise, Settings())
            findings.append("clear" in (tipping.surplus, tipping.steps))
    return f"{days} | {np.mean(covered):.0%} | {np.mean(findings):.0%}"


if __name__ == "__main__":
    print("Person | bias on day 14, 28, 56, 149 | coverage of maintenance, trend, tomorrow, week")
    print(*map(energy_row, PEOPLE), sep="\n")
    print("Days | coverage of 95% intervals | findings in pure noise")
    print(*map(logistic_row, (20, 46, 150)), sep="\n")
