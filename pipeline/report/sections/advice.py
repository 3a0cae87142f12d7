"""The coach's advice in plain words, for the terminal and the page alike."""

from collections.abc import Iterator

from pipeline.analysis.standing import Standing
from pipeline.coach import limits
from pipeline.coach.advice import Advice, GoalStatus
from pipeline.coach.goal import AT_GOAL_KG, DEFAULT_GAIN_SHARE_A_WEEK
from pipeline.coach.limits import Limit
from pipeline.coach.plan import Target
from pipeline.diary.person import Person
from pipeline.diary.wording import WeightStyle, listing, long_date, tens
from pipeline.report.sections.body import kcal_range

SLOWEST_NAMED_KG_A_WEEK = 0.025
EXPLAINED_GAP_KCAL = 50
NO_GOAL = (
    "No goal is set, so there is no calorie target. For one, add goal_weight to "
    "config/track.toml, or goal_rate = 0 to hold your weight."
)
WITHHELD = "There is no calorie target, because of the caution above."
BASES = {
    "starting guess": (
        "This is a starting guess from your height, weight, age and sex. Two weeks of logged food "
        "and weigh-ins will replace it with your own figure."
    ),
    "earlier log": (
        "This rests on few recent days, so it is rough. Two weeks of logged food and weigh-ins "
        "will refresh it."
    ),
}


def _holds(advice: Advice, target: Target) -> bool:
    slow = abs(target.rate_kg_per_week) < SLOWEST_NAMED_KG_A_WEEK
    return slow or advice.goal_status == GoalStatus.REACHED


def purpose(advice: Advice, target: Target, style: WeightStyle) -> str:
    kg = target.rate_kg_per_week
    if not _holds(advice, target):
        return f"to {'gain' if kg > 0 else 'lose'} {style.rate(abs(kg)).lstrip('+')} a week"
    if advice.goal_kg and advice.goal_status == GoalStatus.REACHED and kg:
        return f"to hold your weight, easing back towards {style.weight(advice.goal_kg)}"
    return "to hold your weight"


def target(advice: Advice, style: WeightStyle, when: str = "a day") -> Iterator[str]:
    if eat := advice.target:
        spread = f" ({kcal_range(eat.kcal)})" if tens(eat.kcal.low) != tens(eat.kcal.high) else ""
        yield f"Eat about {tens(eat.kcal.value)} kcal{spread} {when} {purpose(advice, eat, style)}."


def about_target(advice: Advice, standing: Standing | None, person: Person) -> Iterator[str]:
    """What shaped the target, or why there is none."""
    if not (eat := advice.target):
        yield from _why_none(advice, standing, person)
        return
    reasons = {
        Limit.WEEKLY_RATE: f"{limits.FASTEST_SHARE_A_WEEK:.0%} of body weight a week",
        Limit.DEFICIT_SHARE: f"{limits.LARGEST_DEFICIT_SHARE:.0%} under maintenance",
        Limit.CALORIE_FLOOR: f"{limits.floor_kcal(person):,} kcal a day",
    }
    for limit in eat.limits:
        yield (
            f"That is slower than your goal asks: the target stops at {reasons[limit]}, because "
            "going further needs a doctor's guidance."
        )
    if eat.basis in BASES:
        yield BASES[eat.basis]
    if standing and standing.maintenance_kcal and standing.target_steps == standing.usual_steps:
        gap = eat.kcal.value - standing.maintenance_kcal.value
        unexpected = abs(gap) >= EXPLAINED_GAP_KCAL and _holds(advice, eat)
        if unexpected or gap * eat.rate_kg_per_week < 0:
            yield (
                "Maintenance is what you burn on your present diet. The target allows for burning "
                f"a little {'more as you eat more' if gap > 0 else 'less as you eat less'}."
            )


def _why_none(advice: Advice, standing: Standing | None, person: Person) -> Iterator[str]:
    if advice.goal_status == GoalStatus.NONE:
        yield NO_GOAL
    elif advice.goal_status == GoalStatus.WITHHELD:
        yield WITHHELD
    elif standing and standing.tomorrow:
        yield (
            "The calorie target comes with maintenance. For a starting guess now, add "
            f"{listing(person.facts(known=False))} to config/track.toml."
        )


def goal(advice: Advice, standing: Standing | None, style: WeightStyle) -> Iterator[str]:
    if advice.goal_kg is None or standing is None:
        return
    weight, distance = style.weight(advice.goal_kg), advice.goal_kg - standing.trend_kg.value
    if advice.goal_status == GoalStatus.REACHED:
        if abs(distance) <= AT_GOAL_KG:
            yield f"You have reached your goal of {weight}."
            return
        side, way, sign = ("under", "gain", 1) if distance > 0 else ("over", "lose", -1)
        gap = style.amount(abs(distance))
        told = f"You have reached your goal of {weight}, and are {gap} {side} it."
        if advice.has_passed_goal:
            rate = style.rate(sign * DEFAULT_GAIN_SHARE_A_WEEK * advice.goal_kg).replace("−", "-")
            told += f' If you mean to {way} that, set goal_rate = "{rate}" in config/track.toml.'
        yield told
        return
    told = f"Your goal of {weight} is {style.amount(abs(distance))} away."
    if advice.goal_date:
        told += f" Eating the target gets you there around {long_date(advice.goal_date)}."
    elif advice.target and advice.target.rate_kg_per_week:
        told += " Within the limits on the target, no date can be given for it."
    if arrival := advice.present_arrival:
        told += (
            f" At your present pace it would be around {long_date(arrival.likely)} "
            f"({long_date(arrival.soonest)} to {long_date(arrival.latest)})."
        )
    yield told
