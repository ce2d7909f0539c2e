"""A package, so that its browser and server stop before any other tests start."""
