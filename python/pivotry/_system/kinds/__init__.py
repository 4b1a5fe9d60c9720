"""The types of item that scripts can add: Exudyn's, and every type of the engine."""
