"""From a corpus to a knowledge base: cut into pieces, parse, extract by shard, merge."""

from qa_lexsem.building.pipeline import build
from qa_lexsem.building.summary import Progress, Summary

__all__ = ["Progress", "Summary", "build"]
