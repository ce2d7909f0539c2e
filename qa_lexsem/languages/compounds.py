"""Where a closed compound can be cut."""

from collections.abc import Iterator

LONGEST_WORD = 60  # anything longer is an address or noise
# A shorter part is too often there by chance.
SHORTEST_MODIFIER, SHORTEST_HEAD = 3, 4


def splits(
    word: str, shortest_head: int = SHORTEST_HEAD, shortest_modifier: int = SHORTEST_MODIFIER
) -> Iterator[tuple[str, str]]:
    """Each possible modifier and head of a word, the longest head first. The caller knows which are words."""
    if len(word) <= LONGEST_WORD:
        for cut in range(shortest_modifier, len(word) - shortest_head + 1):
            yield word[:cut], word[cut:]
