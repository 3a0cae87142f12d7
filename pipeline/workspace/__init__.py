"""The user's folder: where things are, the config, and safe writing."""
