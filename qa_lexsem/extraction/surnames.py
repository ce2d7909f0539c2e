"""Short forms of a name, completed within their document."""

from bisect import bisect
from collections import Counter, defaultdict

from qa_lexsem.extraction.names import Names
from qa_lexsem.syntax.spans import Name
from qa_lexsem.syntax.tokens import QUOTES
from qa_lexsem.text import key

_REACH = 6  # sentences, where a surname has namesakes or the document may be a bag of unrelated ones
_LONGEST_NAME = 5  # words


class Surnames:
    """The mentions of one document."""

    def __init__(self, mentions: list[Name], topic: Name | None, names: Names) -> None:
        self.mentions, self.topic = mentions, topic
        self.tokens, self.language = names.tokens, names.language
        self._genders = {name.full: name.gender for name in filter(None, [*mentions, topic]) if name.gender}

    def complete(self, is_one_text: bool) -> None:
        """Fill in `full`. In one text a name holds throughout; in a bag of sentences, only nearby."""
        if self.language.bare_genitive:
            self._strip_genitives()
        self._part_wives()
        bearers = self._bearers()
        for name in self.mentions:
            found = bearers.get(name.text.lower())
            if found and name.full == name.text and self._may_be_surname(name):
                self._complete(name, found, is_one_text)
        for name in self.mentions:
            if name.end - name.start > 1 or name.full != name.text:
                name.gender = name.gender or self._genders.get(name.full)

    def _complete(self, name: Name, bearers: list[Name], is_one_text: bool) -> None:
        if name.gender:
            bearers = [bearer for bearer in bearers if self._agrees(name, bearer)]
        full_names = Counter(bearer.full for bearer in bearers)
        if self.topic and self.topic.full in full_names:
            name.full, name.tag = self.topic.full, "PER"
        elif is_one_text and len({key(full).partition(" ")[0] for full in full_names}) == 1:
            name.full, name.tag = full_names.most_common(1)[0][0], "PER"
        elif before := bisect(bearers, name.start, key=lambda bearer: bearer.start):
            last = bearers[before - 1]
            if self.tokens.sentence[name.start] - self.tokens.sentence[last.start] <= _REACH:
                name.full, name.tag = last.full, "PER"
        elif not bearers and self._is_wife(name):
            name.full = self._with_address(name)

    def _agrees(self, name: Name, bearer: Name) -> bool:
        """*Mrs. Quill* is Walter Quill's wife, unless something shows that the other Quill is a woman."""
        if gender := self._genders.get(bearer.full):
            return gender == name.gender
        return not self._is_wife(name) or bearer.full.split()[0].endswith(self.language.feminine_endings)

    def _is_wife(self, name: Name) -> bool:
        return self.tokens.lower[name.start - 1].rstrip(".") in self.language.marital

    def _with_address(self, name: Name) -> str:
        return f"{self.tokens.form[name.start - 1].capitalize()} {name.text}"

    def _part_wives(self) -> None:
        """*Mrs. Walter Quill* is not the Walter Quill whom the document has too."""
        wives = [
            name for name in self.mentions if name.gender == "f" and self._is_wife(name) and " " in name.text
        ]
        if not wives:
            return
        men = {name.full for name in filter(None, [*self.mentions, self.topic]) if name.gender == "m"}
        for name in wives:
            if name.full in men:
                self._genders[name.full] = "m"
                name.full = self._with_address(name)

    def _strip_genitives(self) -> None:
        """*Frankrijks* is Frankrijk, but *Philips* stays whole unless the document has a Philip."""
        plain = {name.text for name in self.mentions}
        for name in self.mentions:
            if name.text.endswith("s") and self.tokens.relation[name.head] == "poss":
                owner = name.text[:-1].rstrip("'’")
                if owner != name.text[:-1] or owner in plain or owner in self.language.place_names:
                    name.full = owner

    def _bearers(self) -> dict[str, list[Name]]:
        """For each short form of a person's name, the mentions in full that it may stand for."""
        language = self.language
        bearers: defaultdict[str, list[Name]] = defaultdict(list)
        own = [self.topic] if self.topic and self.topic.tag == "PER" else []
        persons = [name for name in self.mentions if name.tag == "PER" and name.end - name.start > 1]
        short_forms: dict[str, list[str]] = {}
        for name in own + persons:
            if name.text not in short_forms:
                short_forms[name.text] = self._short_forms(name.text)
            for short in short_forms[name.text]:
                bearers[short].append(name)
        for name in own:  # some are known by the first word of their name
            first, _, rest = name.text.partition(" ")
            namesakes = (other for other in persons if other.text.startswith(f"{first} "))
            if (
                rest
                and first.lower() not in language.titles
                and all(other.full.endswith(rest) for other in namesakes)
            ):
                bearers[first.lower()].insert(0, name)
        return bearers

    def _short_forms(self, text: str) -> list[str]:
        language = self.language
        parts = text.lower().replace(",", "").split()
        if len(parts) > 2 and parts[-1].rstrip(".") in language.generations:
            return [" ".join(parts[-2:]), parts[-2]]
        is_plain = len(parts) <= _LONGEST_NAME and language.name_heads.isdisjoint(parts)
        if (
            not is_plain
            or parts[0] in language.particles | language.marital
            or parts[-1].isdigit()
            or text.rstrip(".")[-1].isupper()
        ):
            return []
        # Two plain words are a whole name: Pim Fortuyn is not short for Lijst Pim Fortuyn.
        cuts = (cut for cut in range(1, len(parts) - 1) if not language.particles.isdisjoint(parts[cut:]))
        return [" ".join(parts[cut:]) for cut in (*cuts, len(parts) - 1) if cut]

    def _may_be_surname(self, name: Name) -> bool:
        """Washington, France and Rice are surnames too, but not after *in*, *queen* or *his son*."""
        t, language, topic = self.tokens, self.language, self.topic
        before = t.lower[name.start - 1]
        is_place = name.text in language.place_names or (name.tag == "LOC" and t.tag[name.start - 1] == "ADP")
        is_given_name = before in language.kin or before in language.nobility
        in_title = topic is not None and topic.tag != "PER" and name.text in topic.text.split()
        # The brewery Heineken, the song "Kelly".
        is_thing = before in QUOTES or (t.tag[name.start - 1] == "NOUN" and before in language.kinds)
        return not (is_place or is_given_name or in_title or is_thing)
