"""Features and their weights, combining evidence with a host's scores, and abstaining."""
