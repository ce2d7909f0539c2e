"""What only the whole corpus can tell: entities, their classes and definitions, and offices."""
