"""The model's equations for a steady intake, solved for the pace and for the intake."""

from dataclasses import dataclass, replace

from pipeline.models.energy.constants import EXPENDITURE_PER_KG, KCAL_PER_KG, SLOWING

# What a first day's surplus of 1 kcal has added by the end of the week, as the surplus fades.
KG_A_WEEK_PER_KCAL = (1 - (1 - SLOWING) ** 7) / SLOWING / KCAL_PER_KG


@dataclass(frozen=True)
class Balance:
    """surplus = intake − maintenance − thermic_share · (intake − usual intake)"""

    maintenance_kcal: float
    usual_kcal: float = 0.0
    thermic_share: float = 0.0
    """Zero until there is a usual intake to differ from."""

    def rate_at(self, kcal: float) -> float:
        """In kg of tissue a week."""
        surplus = kcal - self.maintenance_kcal - self.thermic_share * (kcal - self.usual_kcal)
        return surplus * KG_A_WEEK_PER_KCAL

    def intake_for(self, rate_kg_per_week: float) -> float:
        needed = self.maintenance_kcal + rate_kg_per_week / KG_A_WEEK_PER_KCAL
        return self.usual_kcal + (needed - self.usual_kcal) / (1 - self.thermic_share)

    def burning_more(self, kcal: float) -> "Balance":
        return replace(self, maintenance_kcal=self.maintenance_kcal + kcal)

    def after_gaining(self, kg: float) -> "Balance":
        return self.burning_more(1000 * EXPENDITURE_PER_KG * kg)
