"""Fitting weights to gold questions: the shipped ones, and a user's own."""
