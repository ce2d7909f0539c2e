"""How a language speaks of offices and of time in office: the schema of offices.toml."""

from dataclasses import dataclass

from qa_lexsem.languages import schema


@dataclass(frozen=True, eq=False)
class OfficeWords:
    # Dates
    since: frozenset[str]
    """Prepositions before the year in which something began."""
    until: frozenset[str]
    """Prepositions before the year in which it ended."""
    during: frozenset[str]
    """Prepositions before a year in which it was so."""
    between: frozenset[str]
    date_parts: frozenset[str]
    """With the months and numbers, what may stand between a preposition and its year."""
    before_christ: frozenset[str]
    after_christ: frozenset[str]
    """What may stand before a year, however small."""
    reign_marks: frozenset[str]
    """What shows years in brackets to be a term, and not a life."""
    birth_marks: frozenset[str]
    death_marks: frozenset[str]
    future: frozenset[str]
    """Words after which a year may be yet to come."""
    other_time: frozenset[str]
    """Modifiers that put a title at another time than that of its sentence: *future president*."""

    # Events. Verbs are lemmas.
    starting: frozenset[str]
    """Verbs of taking a role."""
    ending: frozenset[str]
    """Verbs of leaving a role."""
    serving: frozenset[str]
    """Verbs that go on about a role just named: *president, serving from 1861*."""
    entering: frozenset[str]
    """A verb and its object or particle that tell of taking office, without a role."""
    leaving: frozenset[str]
    """Likewise of leaving it. A verb may stand alone."""
    reigning: frozenset[str]
    dying: frozenset[str]
    killing: frozenset[str]
    death: frozenset[str]
    departure: frozenset[str]
    """With `death`, the nouns after which another takes over: *after the resignation of*."""
    succeeding: frozenset[str]
    """Verbs whose subject comes after their object."""
    preceding: frozenset[str]
    again: frozenset[str]
    terms: frozenset[str]
    """Nouns for the time in a role: *his tenure as mayor*."""
    term_endings: tuple[str, ...]
    """What makes such a noun of a role."""

    # Offices
    same_roles: tuple[tuple[str, ...], ...]
    """Wordings of one role. The first is its name."""
    broader_roles: dict[str, frozenset[str]]
    """A role that stands for any of several."""
    sole: frozenset[str]
    """Roles that have one holder at a time."""
    for_life: frozenset[str]
    """Roles that last until death, unless something else is said, and that a child can hold."""
    national: frozenset[str]
    """Roles that a text about a country means to be of that country."""
    local: frozenset[str]
    """Likewise for a town or a region."""
    unique: frozenset[str]
    """Roles that need no organisation."""
    with_portfolio: frozenset[str]
    """Roles that a noun or adjective of a field divides into offices: *finance minister*."""
    same_portfolios: tuple[tuple[str, ...], ...]
    qualifiers: frozenset[str]
    """Modifiers that make a kind of a role: an *artistic director* is a director."""
    ranks: frozenset[str]
    """Modifiers that make another role: a *shadow minister* is no minister."""
    rank_names: dict[str, str]
    """For the statuses `vice`, `acting` and `candidate`, what goes before the noun."""
    governments: frozenset[str]
    """Nouns that stand for their country: *of the Flemish government*, *Politics of Gabon*."""
    other_country_names: dict[str, str]
    """By their key: names under which a country has the same offices."""
    continents: frozenset[str]
    """Places with an adjective that have no government."""
    successor: str
    predecessor: str

    # Questions: regular expressions, tried in order, ignoring case.
    after_questions: tuple[str, ...]
    """The group `name` is the holder before the one asked for; `office` may say in which office."""
    before_questions: tuple[str, ...]
    office_question: str
    """Asks for the holder of the office in place of `{}`."""
    throne: str
    """An office named by its seat. The group is the country."""
    monarch: str
    since_questions: frozenset[str]
    """Prepositions that make a year the start of the term asked for."""
    until_questions: frozenset[str]
    start_questions: str
    end_questions: str
    during_questions: str
    """The group `event` names what was going on."""
    decades: str
    """The group `decade` is its first year, in four digits or two."""
    decade_names: dict[str, int]
    present: str


def of(code: str) -> OfficeWords:
    return schema.load(code, "offices", OfficeWords)
