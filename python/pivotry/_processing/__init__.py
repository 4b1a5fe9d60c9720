"""The parameter studies and optimisers behind `processing`."""
