"""Simulated people, for the tests and the benchmarks."""

PEOPLE = {
    "ordinary": {},
    "burns far more than assumed": {"maintenance_kcal": 3300},
    "burns far less than assumed": {"maintenance_kcal": 1900},
    "flat weight": {"deficit_kcal": 0},
    "under-logs": {"logged_share": 0.8},
    "unlogged binges": {"binge_chance": 0.1},
    "sudden diet": {"diet_starts_on": 50, "deficit_kcal": 700},
    "monthly water": {"monthly_water_kg": 0.7},
    "three weigh-ins a week, no steps": {"weigh_chance": 0.43, "has_steps": False},
}
"""Changes to the scenario, most of which break an assumption of the model."""
