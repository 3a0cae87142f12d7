"""The one table reader, and its parts."""
