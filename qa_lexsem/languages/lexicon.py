"""The schemas of a language's word lists, with what each list is for. Words are in lower case.

In the TOML files a set or tuple is a string of words, in which an underscore is a space.
"""

from dataclasses import dataclass

Words = frozenset[str]
WordList = tuple[str, ...]
Table = tuple[tuple[str, ...], ...]


@dataclass(eq=False)
class Grammar:
    """grammar.toml"""

    closed_compounds: bool  # a compound is one word, so a noun seldom modifies the next
    verb_final: bool  # in subordinate clauses, so subject and object may stand side by side
    separable_verbs: bool  # a particle belongs to its verb's lemma
    bare_genitive: bool  # a genitive is an s on the name, and no token of its own
    sentence_case_titles: bool  # only the first word of a book's or film's title has a capital
    article_in_apposition: bool  # a name keeps its article straight after its noun
    stemmer: str  # Snowball's name for it

    superlative: str
    agent_endings: WordList
    verb_endings: WordList
    adjective_endings: WordList  # for words that the corpus lacks
    plurals: Table  # plural ending and singular ending, tried in order on a word that the corpus lacks

    conjunction: str
    alternative: str
    of: str
    of_articles: Words  # genitive articles, which after a noun read as `of`
    by: str
    between: str
    than: str
    one: str  # as in "one of the"
    other: str  # as in "and other"
    purpose: str  # opens an infinitive clause
    respectively: str
    definite: Words
    indefinite: Words
    neuter_article: str  # an adjective after it has another form than without it; empty if there is none
    prepositions: Words
    locatives: Words  # what follows these is no person
    posts: Words  # with `of`, the prepositions that tie a role to its organisation
    capacity: Words  # they give a role: served "as" president
    since: Words
    until: Words
    examples: Words  # they lead from a class to its members
    function_words: Words  # the stop words that no other list has

    auxiliaries: Words
    inverters: Words  # a question with one of these seldom asks for the doer
    be: Words
    past: Words
    becoming: Words  # lemmas of verbs whose noun complement describes the subject
    acting: Words  # lemmas of verbs that give a role with a word of `capacity`
    succeeding: Words  # those of them whose subject and object both hold the role
    naming: Words  # lemmas of verbs that link a noun and its name
    tenures: Words  # lemmas of nouns for the time in a role: her "term" as mayor

    negation: Words
    not_negation: Words  # after a negation these undo it: not "only"
    modals: Words  # verbs and adverbs that make a clause a possibility
    conditions: Words  # conjunctions that do so
    non_factive: Words  # lemmas of words whose clause need not be true: "hope" to become

    personal_pronouns: Words
    also_plural: dict[str, str]  # such a pronoun, and the ending of its verb where it is plural
    neuter_pronouns: Words
    possessives: Words
    other_possessives: Words  # those that stand for no single name
    relatives: Words
    of_which: Words  # they open a clause whose role is held at the antecedent
    together_with: str  # as in "founded it with her"
    relative: dict[str, str]  # the relative pronoun for a person, or by the article

    months: Words
    weekdays: Words
    year_words: Words
    units: WordList
    numbers: Words
    ever: Words  # words that leave an ordinal as it is: the first "elected" mayor
    ordinal_words: WordList  # from the first on
    ordinal_endings: WordList  # after digits
    ordinal_synonyms: dict[str, int]  # the last is -1


@dataclass(eq=False)
class Names:
    """names.toml"""

    particles: Words  # inside a person's name
    connectors: Words  # inside other names
    name_heads: Words  # a longer name continues after these
    honorifics: Words  # forms of address, which say nothing of a person
    marital: Words  # those that a woman may bear with her husband's name
    feminine_endings: WordList  # of given names
    generations: Words  # they tell a son from his father
    legal_forms: Words
    postnominals: Words  # as written
    portfolios: Words  # what a minister is minister of; a person's name often follows at once
    known_as: Words  # they lead from a noun to its name
    of_nouns: Words  # their `of` gives their own name: the "city" of Leeds
    singling: Words  # they make such a noun a part of the place instead: the "capital" city of Peru
    non_classes: Words  # nouns that stand beside a name without saying what it is
    directions: Words  # with `of` they place a noun, and are not its head: an airport "north" of Leeds
    vague: Words  # true, but too little for a definition
    filler: Words  # modifiers that only make sense in their own sentence
    rosters: Words  # words of a heading above a list of people
    place_endings: WordList  # they make an adjective of a place
    demonyms: str  # "Place: adjective adjective; ..."
    gender_words: dict[str, str]  # words that show the gender of whom they address, describe or stand for
    kind_nouns: dict[str, str]  # classes that show a name's kind where entity tags are missing or wrong


@dataclass(eq=False)
class Roles:
    """roles.toml"""

    leader: str  # the words under it in a wordnet are function nouns
    group: str  # the words under it in a wordnet name no single person
    successor: str
    leadership: str  # the words between an organisation and its leader
    starter: Words  # function nouns to start from; a compound counts if its last part is here
    role_phrases: Words  # roles of several words
    kin: Words
    titles: Words  # written with a capital before a name, and no part of it
    ranks: Words  # written with a capital before a role, and no organisation: "Managing" Director
    abbreviations: dict[str, str]  # of titles, without their full stop
    nobility: Words  # their bearers are named after their land
    offices: Words  # a nationality names their organisation: a French president, but not a French actor
    positions: Words  # roles that are always held at some organisation
    relational_nouns: Words  # they say little without their `of`
    impersonal: Words  # countries and companies hold these too, so they do not show a name to be a person
    bosses: Words  # whoever has one of the `leading_roles` may be called by any of these
    leading_roles: Words
    synonyms: Table  # groups of words that stand for each other in a question
    converses: dict[str, WordList]  # if X is the son of Y, then Y is a parent of X
    tenure_nouns: dict[str, str]  # the noun for a time in a role, and that role
    status_words: dict[str, str]
    verbs: dict[str, str]  # a role, and the lemmas of the verbs that give it to their subject


@dataclass(eq=False)
class Morphology:
    """morphology.toml. A row of a table rewrites a plural, by a regular expression, to a singular."""

    irregular: Table  # the first that matches decides
    regular: Table  # each proposes a singular, and the corpus chooses; failing that, the first stands
    rare: Table  # these count only where the corpus has the singular
    diminutives: Words  # a parser may give the plain noun as the lemma of a diminutive
    links: WordList  # what may stand between the parts of a compound
    prefixes: Words  # first parts that are no noun or adjective themselves
    no_first_parts: Words  # particles and bound prefixes
    suffixes: Words  # nouns that are mostly a suffix, or the tail of one, at the end of another word
    postposed: Words  # after a hyphen these follow the head
