"""A script's items, their translation to the engine's model, and the runs of that model."""
