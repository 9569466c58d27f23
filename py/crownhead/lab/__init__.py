"""Matches, self-play, training and benchmarks."""
