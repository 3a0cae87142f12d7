"""The energy in a kg of tissue, which is less for lean people because more of it is not fat.

The figures are those of Hall and others, Lancet 2011;378:826.
"""

import numpy as np

from pipeline.models.arrays import Floats

KCAL_PER_KG_OF_FAT = 9440
KCAL_PER_KG_OF_LEAN = 1816
FORBES_KG = 10.4  # at this fat mass, a change of weight is half fat and half lean
FAT_SHARES = (0.08, 0.6)  # the formula from BMI is not believed outside these


def fat_kg(weight_kg: Floats, height_cm: float, age: Floats, *, is_male: bool) -> Floats:
    log_bmi = np.log(weight_kg / (height_cm / 100) ** 2)
    percent = 0.14 * age + (37.31 * log_bmi - 103.94 if is_male else 39.96 * log_bmi - 102.01)
    return np.asarray(weight_kg * np.clip(percent / 100, *FAT_SHARES))


def kcal_per_kg(fat_kg: Floats) -> Floats:
    """By Forbes' curve: d(lean) / d(fat) = 10.4 kg / fat."""
    lean_share = FORBES_KG / (FORBES_KG + fat_kg)
    return lean_share * KCAL_PER_KG_OF_LEAN + (1 - lean_share) * KCAL_PER_KG_OF_FAT
