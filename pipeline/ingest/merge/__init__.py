"""From every file's entries to one value for each measure and day."""
