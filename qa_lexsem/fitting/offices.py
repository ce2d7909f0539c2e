"""What the choice among the holders of an office is fitted on."""

from collections.abc import Iterator

from qa_lexsem.answering.holder_options import MODEL as MODEL
from qa_lexsem.answering.holder_options import Options
from qa_lexsem.answering.holders import asks_for_holder
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem
from qa_lexsem.questions.phrasing import trimmed


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    question = lex.analyse(example.posed.text)
    if not asks_for_holder(question):
        return
    options = Options(question, lex.kb)
    if found := options.of_office() + options.by_wording():
        names = [trimmed(option.person, options.agreement.keywords, lex.kb) for option in found]
        right = [example.is_right(name) or example.is_right(name.rpartition(" ")[2]) for name in names]
        yield Choice([option.features for option in found], right, options.none)
