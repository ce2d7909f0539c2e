"""Reading sentences against a question: which of their spans answers it?"""

from collections.abc import Sequence

from qa_lexsem.host import features, network, spans
from qa_lexsem.host.alignment import Alignment
from qa_lexsem.host.retrieval import Hit
from qa_lexsem.host.text import Text
from qa_lexsem.questions.keywords import Keywords
from qa_lexsem.scoring.features import softmax

_WORTH_READING = 0.55  # of the best sentence's score


class Reading:
    def __init__(self, hits: Sequence[Hit], keywords: Keywords) -> None:
        """`hits` are best first, and at least one."""
        self.hits = [hit for hit in hits if hit.score >= _WORTH_READING * hits[0].score]
        self.keywords = keywords
        self.text = Text([hit.sentence for hit in self.hits])
        self.alignment = Alignment(self.text, keywords)
        self.mentions = list(spans.mentions(self.text))
        self.spans = spans.candidates(self.text, self.mentions, keywords)

    def table(self) -> features.Table:
        return features.table(self.hits, self.spans, self.alignment)

    def chances(self) -> list[float]:
        """The chance of each span. What is left of 1 goes to none of them being the answer."""
        return softmax(network.shipped().logits(self.table()).tolist(), none=0.0) if self.spans else []
