"""The steps behind the methods of `Tracker`, which holds the lock while they run."""
