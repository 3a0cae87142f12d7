"""The one source of advice: every calorie target, goal date and caution is made here."""
