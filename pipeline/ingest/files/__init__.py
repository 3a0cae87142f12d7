"""Finding files, copying them in, and remembering what they gave."""
