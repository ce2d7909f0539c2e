"""What each shipped model is fitted on. A module has:

MODEL           the declared features
PENALTY         the strength of the L2 penalty
AFTER           the modules whose weights its choices depend on
choices(bench)  the training choices
split(fitted)   if several models are fitted as one: their weights, by name

A model that is not log-linear has AFTER and `refit(bench)`, which writes its weights.
"""
