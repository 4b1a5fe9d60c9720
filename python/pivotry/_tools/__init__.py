"""The small tools behind `basicUtilities`, `advancedUtilities` and `utilities`."""
