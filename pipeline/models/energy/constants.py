"""The constants of the energy-balance filter. docs/models.md gives their sources.

Inside the model, energy is in thousands of kcal, steps in thousands and mass in kg.
"""

from typing import NamedTuple


class Prior(NamedTuple):
    """What is assumed before the person's own data, which then takes over."""

    mean: float
    sd: float


KCAL_PER_KG = 7700
KG_PER_MCAL = 1000 / KCAL_PER_KG
EXPENDITURE_PER_KG = 0.022  # a day, for each kg gained or lost
# A lighter body burns less, so a steady intake's effect fades by this share a day.
SLOWING = EXPENDITURE_PER_KG * KG_PER_MCAL
EXPENDITURE_BESIDES_WEIGHT = Prior(0.65, 0.6)  # where only the weight is known
GUESS_SD_SHARE = 0.2  # of a guess by formula: errors in resting energy, activity and logging
THERMIC_SHARE = Prior(0.2, 0.1)  # of extra food, burned off and not stored
LARGEST_THERMIC_SHARE = 0.4  # a larger one is a fault in the log, and must not inflate a target
STEP_COST = Prior(0.035, 0.015)

WATER_PER_FOOD = Prior(0.35, 0.2)
WATER_PER_STEPS = Prior(-0.01, 0.015)
GLYCOGEN_PER_SURPLUS = 0.08  # with the water it holds
GLYCOGEN_KEPT = 0.9  # from one day to the next
ALREADY_DIETING = 0.5  # the chance that the first logged days continue an earlier habit
WEEKDAY_SD_KG = 0.08
WEEKDAY_DRIFT_KG = 0.003

# Half the step of the finest bathroom scales. Anything smaller is noise from unit conversion.
TIE_KG = 0.005

USUAL_DAYS = 28  # the memory of "usual" intake and steps
FRESH_DAYS = 14  # how long a weigh-in vouches for the trend
RATE_DAYS = 14  # the memory of the weekly rate

# On a day without a food log the person eats as usual, give or take, plus a habitual extra. Over a
# longer spell the old habit fades, and an imbalance that drifts takes over.
UNLOGGED_SD = 0.6
UNLOGGED_EXTRA = Prior(0.0, 0.5)
HABIT_KEPT = 0.9
IMBALANCE_SD = 0.4
IMBALANCE_KEPT = 0.985

# One filter runs for each combination of these three.
WATER_KEPT = (0.5, 0.8)
SCALE_SHARE_OF_NOISE = (0.15, 0.5)  # of variance; the rest is water that lingers
EXPENDITURE_DRIFT = (0.007, 0.03)  # a day

# Each filter learns the size of the person's daily noise. These are shares of it.
FIRST_NOISE_SHARE_OF_WEIGHT = 0.006
TISSUE_NOISE = 0.1
GLYCOGEN_NOISE = 0.15
NOISE_MEMORY_READINGS = (5, 120)  # at first, and at most
QUIETEST_KG = 0.05

ODD_READING_SD = 2.5  # a larger surprise counts for less, the larger it is
LONG_GAP_DAYS = 21
TAIL_DEGREES = 5  # of the Student t by which the filters are compared
EVIDENCE_KEPT = 0.99
EVIDENCE_WEIGHT = 0.5  # days are not independent witnesses
