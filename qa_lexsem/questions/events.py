"""When an event took place, by the years that the corpus names with it."""

from collections import Counter

from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import YEAR, key, words

_SENTENCES = 200
_REACH = 40  # characters on either side of the event's name
_LONGEST = 8  # years on either side of the most named one
_SHARE = 0.3  # of that year's count, for another to belong to the event


def years_of(event: str, kb: KnowledgeBase) -> tuple[int, int] | None:
    """The first and the last. Where no sentence has a year beside the name, the dates of documents serve."""
    sentences = kb.passages.with_phrase(words(event), _SENTENCES) if words(event) else []
    named, dated = Counter[int](), Counter[int]()
    for sentence in sentences:
        before, _, after = key(sentence.text).partition(key(event))
        named.update(set(map(int, YEAR.findall(f"{before[-_REACH:]} {after[:_REACH]}"))))
        dated.update(map(int, YEAR.findall(sentence.date or "")))
    if not named:
        return (min(dated), min(dated)) if dated else None  # the news tells of it first when it happens
    usual, count = named.most_common(1)[0]
    years = [year for year in named if abs(year - usual) <= _LONGEST and named[year] >= _SHARE * count]
    return min(years), max(years)
