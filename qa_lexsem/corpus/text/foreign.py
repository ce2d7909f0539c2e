"""Telling text in another language, which the parser would turn into nonsense."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from qa_lexsem.corpus.text.paragraphs import Paragraph

_ENOUGH = 60  # bytes to judge by
_SAMPLE = 400  # characters; more do not change the verdict
_FOREIGN, _NATIVE = 0.001, 0.3  # chances of the corpus's language; close relatives take a share of it
_CLEAR = 0.5  # the chance of the other language, which code and lists do not reach
_NO_LANGUAGE = "zxx"
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u2c00-\U0001efff]")
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\)){0,300}+\)")


def native_part(paragraphs: Sequence[Paragraph], lang: str) -> tuple[list[Paragraph], str | None]:
    """The paragraphs that are not clearly in another language, and the language of most others.

    Short paragraphs are judged together. Where most is foreign, those in doubt go too.
    """
    texts = [_without_names(paragraph.text) for paragraph in paragraphs]
    short = " ".join(text for text in texts if not _is_enough(text))
    samples = [text if _is_enough(text) else short for text in texts]
    verdicts = {sample: _language(sample, lang) for sample in set(samples)}
    languages = [verdicts[sample] for sample in samples]
    sizes: Counter[str | None] = Counter()
    for text, code in zip(texts, languages, strict=True):
        sizes[code] += len(text)
    other = next((code for code, _ in sizes.most_common() if code not in (lang, None)), None)
    wanted = (lang,) if other and sizes[other] > sizes[lang] else (lang, None)
    return [each for each, code in zip(paragraphs, languages, strict=True) if code in wanted], other


def _without_names(text: str) -> str:
    """A roster of Dutch people is not in Dutch. Nor is a sentence in Greek for quoting a few Greek words."""
    words = _BRACKETED.sub("", text.lower() if text.isupper() else text).split()
    latin = [word for word in words if not _OTHER_SCRIPT.search(word)]
    if sum(map(len, latin)) > sum(map(len, words)) / 2:
        words = latin
    return " ".join(word for word in words if not word[0].isupper())


def _is_enough(text: str) -> bool:
    return len(text.encode()) >= _ENOUGH


def _language(text: str, lang: str) -> str | None:
    if not _is_enough(text):
        return None
    ranked = _identifier().rank(text[:_SAMPLE])
    own, (best, chance) = dict(ranked)[lang], ranked[0]
    if own >= _NATIVE:
        return lang
    return best if own < _FOREIGN and chance > _CLEAR and best != _NO_LANGUAGE else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
