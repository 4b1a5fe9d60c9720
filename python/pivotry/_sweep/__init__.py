"""`pivotry.Sweep`: studies of a model's named parameters. See docs/studies.md."""
