"""Input past these limits is refused, since no real corpus comes near them."""

SENTENCE_TOKENS = 2_000
CONJUNCTS = 500
XML_DEPTH = 200
RECORD_BYTES = 32 * 2**20  # one CoNLL-U sentence, Alpino sentence or line of text
UNPACKED_RATIO = 200  # of an archive or compressed file...
UNPACKED_FREE = 64 * 2**20  # ...once it has given this many bytes

PARAGRAPH_CHARACTERS = 5_000  # a longer paragraph of raw text is not refused, but parsed in parts

LONG_SENTENCE = f"the sentence is longer than the limit of {SENTENCE_TOKENS:,} tokens. Split it."
MANY_CONJUNCTS = f"the coordination has more than the limit of {CONJUNCTS} conjuncts. Split the sentence."
LARGE_UNPACKED = (
    f"unpacks to more than the limit of {UNPACKED_RATIO} times its size. If you trust it, unpack it first."
)
DEEP_HTML = "the markup passes the limit of 256 levels, or of 10 MB of text in one piece. Simplify it."
DEEP_XML = f"the XML is nested deeper than the limit of {XML_DEPTH} levels. Split the sentence."


def unpacked_bytes(size: int) -> int:
    return max(UNPACKED_FREE, UNPACKED_RATIO * size)
