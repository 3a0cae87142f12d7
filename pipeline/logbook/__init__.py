"""What the user types in."""
