"""`track init`."""

import sys
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pipeline.cli import options
from pipeline.cli.console import say
from pipeline.cli.options import Unit
from pipeline.errors import DataError

if TYPE_CHECKING:
    from pipeline.config import Settings


def init(
    unit: Annotated[
        Unit | None,
        typer.Option(
            "--unit", "--weight-unit", case_sensitive=False, help="The unit you weigh in."
        ),
    ] = None,
    budget: Annotated[
        float | None, typer.Option(help="Your daily calorie budget, from today.")
    ] = None,
    goal: Annotated[
        str | None,
        typer.Option("--goal", "--goal-weight", help='Your goal weight, like 75 or "165 lb".'),
    ] = None,
    height: Annotated[str | None, typer.Option(help='Like "170 cm" or "5 ft 7 in".')] = None,
    sex: Annotated[str | None, typer.Option(metavar="female|male", help="For the formula.")] = None,
    birth_year: Annotated[int | None, typer.Option(metavar="YEAR", help="Like 1985.")] = None,
) -> None:
    """Set up raw/, reports/ and a commented config. Overwrites nothing."""
    from pipeline.config import Settings, load_settings
    from pipeline.config_writer import first_settings, save_settings, write_first_config
    from pipeline.workspace import Workspace

    workspace = Workspace()
    answers: dict[str, Any] = {"unit": unit and unit.value, "budget": budget, "goal": goal}
    answers |= {"height": height, "sex": sex, "birth_year": birth_year}
    on_terminal = sys.stdin and sys.stdin.isatty()
    if on_terminal and not workspace.config.exists() and not options.given(**answers):
        answers = _ask()
    values = first_settings(today=date.today(), **answers)
    _refuse_unsafe_goal(options.with_flags(Settings(), values))
    workspace.raw.mkdir(exist_ok=True)
    with workspace.locked():
        if not workspace.config.exists():
            write_first_config(workspace.config, values)
            say(f"Made raw/, reports/ and {workspace.config}.")
        elif missing := {
            key: values[key]
            for key in load_settings(workspace.config).person.facts(known=False)
            if key in values
        }:
            save_settings(workspace.config, missing)
            say(f"Added {', '.join(missing)} to {workspace.config}, and left the rest as it is.")
        else:
            say(f"{workspace.config} already exists and was left as it is.")
    say("Next, put your exports in raw/ and run `track run`, or start with `track log`.")


def _refuse_unsafe_goal(settings: "Settings") -> None:
    from pipeline.coach.cautions import unsafe_goal
    from pipeline.config import in_kg
    from pipeline.units import WEIGHT_UNITS, WeightUnit, is_possible
    from pipeline.wording import WeightStyle

    if goal := settings.goal_weight:
        # A bare number is given the benefit of the doubt until weigh-ins show its unit.
        heaviest: WeightUnit = "kg" if is_possible("weight", goal.value) else "st"
        unit = next((each for each in WEIGHT_UNITS if each == goal.unit), heaviest)
        style = WeightStyle(unit)
        if reason := unsafe_goal(in_kg(goal, unit), settings.person, date.today(), style):
            raise DataError(f"{reason.message} The goal was not saved.")


def _ask() -> dict[str, Any]:
    from pipeline.config import Settings
    from pipeline.config_writer import first_settings
    from pipeline.quantities import parse_quantity

    def known_unit(text: str) -> str:
        try:
            return Unit(text.strip().lower().removesuffix("s")).value
        except ValueError:
            raise typer.BadParameter("Type kg, lb or st.") from None

    def kcal(text: str) -> object:
        return amount.value if (amount := parse_quantity(text, "")) else text

    def year(text: str) -> object:
        return int(text) if text.isdecimal() else text

    unit = typer.prompt("Do you weigh in kg, lb or st?", "kg", value_proc=known_unit)
    answers: dict[str, Any] = {"unit": unit, "budget": None, "goal": None}
    say("The rest is optional: press Enter to skip. Height, sex and age keep the advice safe.")
    questions: dict[str, tuple[str, Callable[[str], object]]] = {
        "height": (f"Height, like {'170 cm' if unit == 'kg' else '5 ft 7 in'}", str),
        "sex": ("Sex, female or male", str),
        "birth_year": ("Year of birth", year),
        "budget": ("Daily calorie budget", kcal),
        "goal": (f"Goal weight in {unit}", str),
    }
    for key, (question, read) in questions.items():
        while text := typer.prompt(question, "", show_default=False).strip():
            tried: dict[str, Any] = answers | {key: read(text)}
            try:
                values = first_settings(today=date.today(), **tried)
                _refuse_unsafe_goal(Settings().overridden(values))
            except (ValueError, DataError) as error:
                say(str(error).partition(": ")[2].capitalize() or str(error))
            else:
                answers = tried
                break
    return answers
