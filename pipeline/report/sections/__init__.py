"""Findings as the sentences, tiles and tables that the terminal and the page show."""
