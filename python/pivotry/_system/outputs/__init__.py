"""Exudyn's output variables, as probes of the engine. `reader.Outputs` answers for any item."""
