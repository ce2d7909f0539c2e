"""A name as an answer: without the words that the question has said already."""

from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.store import KnowledgeBase
from qa_lexsem.text import key, words


def trimmed(name: str, keywords: Keywords, kb: KnowledgeBase) -> str:
    question = keywords.question
    title, _, rest = name.partition(" ")
    if not rest:
        return name
    if question.expects == "person" and rest[0].isupper() and key(title) == question.focus:
        return rest  # Which DJ? Tiësto, without DJ.
    ruler, _, land = name.partition(f" {kb.language.of} ")
    if land and not ruler.rpartition(" ")[2].strip("IVX") and all(w in keywords.index for w in words(land)):
        return ruler  # Who was king of Belgium? Leopold II, without "of Belgium".
    return name
