"""A model: its tasks in order, how they are trained together, and its file."""
