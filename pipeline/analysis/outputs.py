"""Findings as machine-readable files: model.json and estimates.csv."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date

import numpy as np

from pipeline.analysis.findings import Findings
from pipeline.analysis.scale import ScaleFit, days_needed, obstacle
from pipeline.analysis.standing import Standing
from pipeline.models.arrays import Z_80
from pipeline.models.energy.model import EnergyFit
from pipeline.models.uncertainty import interval
from pipeline.training_set import TrainingSet
from pipeline.wording import WEEKDAYS

ESTIMATE_DECIMALS = {
    "trend_kg": 3,
    "maintenance_kcal": 0,
    "p_gain": 4,
    "next_low_kg": 3,
    "next_high_kg": 3,
    "week_ahead_kg": 3,
    "trend_low_kg": 3,
    "trend_high_kg": 3,
    "maintenance_low_kcal": 0,
    "maintenance_high_kcal": 0,
    "week_ahead_low_kg": 3,
    "week_ahead_high_kg": 3,
    "rate_kg_per_week": 3,
    "rate_low_kg_per_week": 3,
    "rate_high_kg_per_week": 3,
    "water_kg": 3,
}


def _plain(value: object) -> object:
    """Records become objects, and numbers lose their noise digits."""
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.10g}") if np.isfinite(value) else None
    return value.isoformat() if isinstance(value, date) else value


def to_json(value: object) -> str:
    return json.dumps(_plain(value), indent=2, allow_nan=False)


def standing_fields(standing: Standing) -> dict[str, object]:
    return {key: value for key, value in vars(standing).items() if key not in ("index", "pace_sd")}


def model_json(findings: Findings, table_digest: str, flags: Mapping[str, object]) -> str:
    training, scale = findings.training, findings.scale
    energy = findings.standing and standing_fields(findings.standing) | {
        "week_ahead_kg": findings.week_ahead_kg,
        "weekday_kg": {WEEKDAYS[day]: kg for day, kg in findings.weekdays.items()},
        "record": findings.record,
    }
    return to_json(
        {
            "cautions": findings.advice.cautions,
            "days": len(training.days),
            "gain_days": training.gain_days,
            "ridge": scale.ridge if scale else findings.settings.ridge,
            "theta": scale and scale.padded(scale.trace.theta),
            "days_needed": days_needed(training),
            "message": obstacle(training),
            "surplus_against": training.baseline_name,
            "ties": findings.settings.ties,
            "solver": findings.settings.solver,
            **(_scale_fields(scale, training) if scale else {}),
            "tipping": findings.tipping,
            "energy": energy,
            "goal_status": findings.advice.goal_status,
            "goal_date": findings.advice.goal_date,
            "target": findings.advice.target,
            "first_date": findings.days[0].date,
            "last_date": findings.days[-1].date,
            "table": table_digest,
            "flags": flags,
        }
    )


def _scale_fields(scale: ScaleFit, training: TrainingSet) -> dict[str, object]:
    theta, resamples = scale.padded(scale.trace.theta), scale.padded(scale.resamples)
    zero, per_kcal, per_step = scale.real(scale.trace.theta)
    decisive, line = scale.decisive, scale.change_line
    return {
        "features": scale.features,
        "mean": scale.scaling.mean,
        "sd": scale.scaling.sd,
        "theta_intervals": [interval(*pair)[1:] for pair in zip(theta, resamples.T, strict=True)],
        "learning_rate": scale.rate,
        "iterations": int(scale.trace.iterations[-1]),
        "converged": scale.trace.outcome == "settled",
        "threshold": scale.threshold,
        "boundary": {
            "intercept_steps": -zero / per_step if per_step else None,
            "steps_per_kcal": -per_kcal / per_step if per_step else None,
            "surplus_at_zero_steps": -zero / per_kcal if per_kcal else None,
        },
        "ridge_path": scale.path,
        "forward": scale.forward
        and {"model": scale.forward.model, "base_rate": scale.forward.base_rate},
        "decisive_day": decisive
        and {
            "date": training.days[decisive.day].date,
            "feature": scale.features[decisive.coefficient - 1],
            "as_counted": decisive.as_counted,
            "if_flipped": decisive.if_flipped,
        },
        "next_day_change": line and {"kg_at_zero": line.intercept, "kg_per_kcal": line.slope},
    }


def estimates_csv(body: EnergyFit | None) -> bytes:
    lines = [",".join(("date", *ESTIMATE_DECIMALS))]
    if body:
        columns = {
            "trend_kg": body.trend.mean,
            "maintenance_kcal": body.maintenance.mean,
            "p_gain": body.chance_of_gain,
            "week_ahead_kg": body.week_ahead.mean,
            "rate_kg_per_week": body.rate.mean,
            "water_kg": body.inputs.weights_kg - body.trend.mean,
        }
        for name, (mean, sd) in {
            "next_{}_kg": body.next_reading,
            "trend_{}_kg": body.trend,
            "maintenance_{}_kcal": body.maintenance,
            "week_ahead_{}_kg": body.week_ahead,
            "rate_{}_kg_per_week": body.rate,
        }.items():
            columns |= {name.format("low"): mean - Z_80 * sd, name.format("high"): mean + Z_80 * sd}
        table = np.column_stack([columns[name] for name in ESTIMATE_DECIMALS]).tolist()
        row = ",".join(["%s", *(f"%.{decimals}f" for decimals in ESTIMATE_DECIMALS.values())])
        days = range(body.inputs.first_weigh_in, len(table))
        lines += [
            (row % (body.inputs.date_of(day), *table[day])).replace("nan", "") for day in days
        ]
    return "\n".join([*lines, ""]).encode()
