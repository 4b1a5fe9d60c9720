"""The parts from which Python text is written: that of a model's functions, and whole scripts."""
