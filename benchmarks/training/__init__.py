"""What each shipped model is fitted on. A module has:

MODEL           the declared features
PENALTY         the strength of the L2 penalty
AFTER           the modules whose weights its choices depend on
choices(bench)  the training choices

A model that is not log-linear has AFTER and `refit(bench)`, which writes its weights.
"""
