"""The daily table, its measures, and how their values are written."""
