"""What the choice among the holders of an office is fitted on."""

from collections.abc import Iterator

from qa_lexsem.answering.asked_office import AskedOffice
from qa_lexsem.answering.holder_options import MODEL as MODEL
from qa_lexsem.answering.holder_options import by_wording, none_of_them, of_office
from qa_lexsem.answering.holders import as_answer, asks_for_holder
from qa_lexsem.fitting.examples import Choice, Example
from qa_lexsem.lexsem import Lexsem


def choices(example: Example, lex: Lexsem) -> Iterator[Choice]:
    question = lex.analyse(example.posed.text)
    if not asks_for_holder(question):
        return
    asked = AskedOffice(question, lex.kb)
    if options := [*of_office(asked), *by_wording(asked)]:
        names = [as_answer(option.person, option.term.claims, asked) for option in options]
        # The gold may have a surname only.
        right = [example.is_right(name) or example.is_right(name.rpartition(" ")[2]) for name in names]
        yield Choice([option.features for option in options], right, none_of_them(asked))
