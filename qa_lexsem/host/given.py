"""The sentences of documents that a caller passes, scored as retrieval scores the corpus's own."""

import re
from collections.abc import Iterator, Sequence

from qa_lexsem.host.candidates import Document
from qa_lexsem.host.retrieval import NEAR_CREDIT, NEXT_CREDIT, TITLE_CREDIT, Hit, hit
from qa_lexsem.languages import Language
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.store.passages import Sentence

_END = re.compile(r"""(?<![^\W_])([^\W_]*+)[.!?]["'”’)\]]*+\s++(?=["'“‘(]?[^\W_])|\n[^\S\n]*+\n""")
_UNSTORED = -1  # in place of a sentence's id


def hits(documents: Sequence[Document], keywords: Keywords, kb: KnowledgeBase) -> list[Hit]:
    """Best first. A sentence that the corpus has too brings its names and its tree."""
    found = []
    for document in documents:
        texts = list(_sentences(document.text, kb.language))
        stored = kb.passages.with_neighbours(texts)
        own, titled = [keywords.found_in(text) for text in texts], keywords.found_in(document.title)
        anywhere = set[int]().union(*own)
        for position, text in enumerate(texts if anywhere else ()):
            beside = set[int]().union(
                *own[max(position - 2, 0) : position], *own[position + 1 : position + 2]
            )
            credits = dict.fromkeys(anywhere, NEAR_CREDIT) | dict.fromkeys(beside, NEXT_CREDIT)
            credits |= dict.fromkeys(titled, TITLE_CREDIT)
            if text in stored:
                sentence = stored[text][0]._replace(doc=document.id or stored[text][0].doc)
            else:
                sentence = Sentence(
                    _UNSTORED, text, None, b"", document.id or "", document.title, None, None, position
                )
            found.append(hit(sentence, [credits.get(n, 0.0) for n in range(len(keywords.all))], keywords))
    return sorted(found, key=lambda each: -each.score)


def _sentences(text: str, language: Language) -> Iterator[str]:
    """A full stop ends a sentence, unless it follows an initial or a title, or a small letter follows."""
    start = 0
    for end in _END.finditer(text):
        word = (end[1] or "").lower()
        is_abbreviation = (len(word) == 1 and word.isalpha()) or word in language.honorifics
        if end[1] is None or not (is_abbreviation or text[end.end()].islower()):
            yield text[start : end.end()].strip()
            start = end.end()
    if rest := text[start:].strip():
        yield rest
