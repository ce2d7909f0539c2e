"""Raw sentences through the parser: the claims that each kind of wording must give, and must not."""

import json
from functools import cache

import pytest

from qa_lexsem import corpus
from qa_lexsem.extraction import extract

# A text, with its title before a bar. Then claims as name/noun/organisation; a minus forbids one.
CASES = {
    "en": [
        ("Ida Marsh failed to become mayor of Elderby.", "-Ida Marsh/mayor"),
        ("Ida Marsh hopes to be elected president of Norvia.", "-Ida Marsh/president"),
        ("Ida Marsh refused to serve as treasurer of Brightwell.", "-Ida Marsh/treasurer"),
        ("Ida Marsh was never the mayor of Elderby.", "-Ida Marsh/mayor"),
        ("If Ida Marsh is the mayor of Elderby, she must resign.", "-Ida Marsh/mayor"),
        ("Ida Marsh ran for mayor of Elderby.", "-Ida Marsh/mayor"),
        ("Ida Marsh went on to become mayor of Elderby.", "Ida Marsh/mayor/Elderby"),
        ("Ida Marsh is not only the mayor of Elderby.", "Ida Marsh/mayor/Elderby"),
        (
            "Ida Marsh and Peter Colby are the president and the secretary of Brightwell, respectively.",
            "Ida Marsh/president/Brightwell; Peter Colby/secretary/Brightwell; -Ida Marsh/secretary",
        ),
        (
            "Ida Marsh and Peter Colby are the mayors of Leeds and York, respectively.",
            "Ida Marsh/mayor/Leeds; Peter Colby/mayor/York; -Ida Marsh/mayor/York",
        ),
        (
            "Ida Marsh and Peter Colby are the founders of Brightwell.",
            "Ida Marsh/founder/Brightwell; Peter Colby/founder/Brightwell",
        ),
        (
            "Ida Marsh|Ida Marsh is a poet. She was born in Leeds. Her brother Peter Marsh was a banker. "
            "He served as mayor of York. She became a professor.",
            "Peter Marsh/mayor/York; -Ida Marsh/mayor; Ida Marsh/professor",
        ),
        (
            "Ida Marsh|Ida Marsh is a poet. She was born in Leeds. Her father was a banker. "
            "He served as mayor.",
            "-Ida Marsh/mayor",
        ),
        ("Peter Colby moved to Leeds. He was elected mayor of Leeds.", "Peter Colby/mayor/Leeds"),
        (
            "Peter Colby bakes bread. Mrs. Colby is the mayor of Leeds.",
            "Mrs. Colby/mayor; -Peter Colby/mayor",
        ),
        ("Martha Colby bakes bread. Mrs. Colby is the mayor of Leeds.", "Martha Colby/mayor"),
        (
            "Peter Colby, Sr., was a baker. Peter Colby, Jr., is the mayor of Leeds.",
            "Peter Colby Sr./baker; Peter Colby Jr./mayor/Leeds; -Jr./mayor",
        ),
        (
            "Peter Colby is chairman and CEO of Brightwell Group, Norvia Steel, and Colby Mining, Inc.",
            "Peter Colby/chairman/Brightwell Group; Peter Colby/ceo/Norvia Steel; "
            "Peter Colby/ceo/Colby Mining Inc.",
        ),
        (
            "Peter Colby is an Irish author and mayor of Leeds.",
            "Peter Colby/author; -Peter Colby/author/Leeds",
        ),
        (
            "Brightwell founder and CEO Peter Colby spoke.",
            "Peter Colby/founder/Brightwell; Peter Colby/ceo/Brightwell",
        ),
        ("Elizabeth (Betty) Colby is the treasurer of Brightwell.", "Elizabeth Colby/treasurer/Brightwell"),
        (
            'Robert J. "Bob" Colby, Ph.D., (born May 2, 1950) is the founder of Brightwell Systems.',
            "Robert J. Colby/founder/Brightwell Systems",
        ),
        ("Texas Gov. Ida Marsh and Sen. Peter Colby met.", "Ida Marsh/governor/Texas; Peter Colby/senator"),
        ("The ship was led by Capt. Peter Colby.", "Peter Colby/captain"),
        (
            "Elderby Airport|Elderby Airport (IATA: EDB, ICAO: KEDB, FAA LID: EDB) is an airport near Leeds.",
            "Elderby Airport/airport; -IATA/; -ICAO/",
        ),
        (
            "The Owl & the Anchor|The Owl & the Anchor is a 2009 film directed by Ida Marsh.",
            "Ida Marsh/director/The Owl & the Anchor; The Owl & the Anchor/film",
        ),
        (
            "If you paid through Brightwell, a printed invoice which shows the tax will follow.",
            "-Brightwell/invoice",
        ),
        ("Leeds is a larger city than York.", "York/city"),
        ("They met owners of farms such as Ida Marsh and Peter Colby.", "Peter Colby/owner; -Ida Marsh/farm"),
        ("They met mayors of cities such as Leeds and York.", "Leeds/city; -York/mayor"),
        ("Brightwell is of great value.", "-Brightwell/value"),
        (
            "Ida Marsh succeeded Peter Colby as mayor of Leeds.",
            "Ida Marsh/mayor/Leeds; Peter Colby/mayor/Leeds",
        ),
        (
            "Peter Colby was succeeded as mayor of Leeds by Ida Marsh.",
            "Ida Marsh/mayor/Leeds; Peter Colby/mayor/Leeds",
        ),
        (
            "Brightwell Systems is a shipyard. Its director is Ida Marsh.",
            "Ida Marsh/director/Brightwell Systems",
        ),
        (
            "Brightwell Systems builds ships. The company was founded in 1990 by Ida Marsh and Peter Colby.",
            "Ida Marsh/founder/Brightwell Systems; Peter Colby/founder/Brightwell Systems",
        ),
        (
            "Founded by Ida Marsh in 1990, Brightwell Systems is a shipyard.",
            "Ida Marsh/founder/Brightwell Systems",
        ),
        ("In 1990 Ida Marsh co-founded Brightwell Systems.", "Ida Marsh/founder/Brightwell Systems"),
        ("Ida Marsh is a British poet who served as mayor of Leeds.", "Ida Marsh/mayor/Leeds"),
        ("Prices rose during the presidency of Peter Colby.", "Peter Colby/president"),
        ("They bombed a base in Leeds.", "-Leeds/base"),
        (
            "Ida Marsh, OC, MD, is Founder and CEO of Brightwell.",
            "Ida Marsh/founder/Brightwell; Ida Marsh/ceo/Brightwell",
        ),
        ("Ida Marsh is chairman and C.E.O. of Brightwell.", "Ida Marsh/ceo/Brightwell"),
        (
            "Brightwell Systems is led by chief executive officer Peter Colby.",
            "Peter Colby/chief executive officer/Brightwell Systems",
        ),
        (
            "Peter Colby joined Brightwell Systems, where he is director.",
            "Peter Colby/director/Brightwell Systems",
        ),
        (
            "Peter Colby served as CEO of Atari from 1983 to 1984 and CEO of Sega from 1994.",
            "Peter Colby/ceo/Sega",
        ),
        (
            "Peter Colby founded Brightwell Systems with Sarah Jones.",
            "Sarah Jones/founder/Brightwell Systems",
        ),
        ("Ida Marsh met director Peter Colby.", "Peter Colby/director; -Ida Marsh/director"),
        ("Brightwell Systems thanked President Peter Colby.", "-Peter Colby/president/Brightwell Systems"),
        ("Brightwell is a small airport north of Leeds.", "Brightwell/airport"),
        ("A glacier is a persistent body of ice.", "glacier/body"),
        ("Sand dunes are hills of loose sand.", "sand dune/hill"),
        ("This glacier is a danger.", "-glacier/danger"),
        ("They built the Brightwell bus system.", "Brightwell/system"),
    ],
    "nl": [
        ("Ida Mars probeerde burgemeester van Gent te worden.", "-Ida Mars/burgemeester"),
        ("Ida Mars hoopt voorzitter van Golfslag te worden.", "-Ida Mars/voorzitter"),
        ("Ida Mars werd nooit burgemeester van Gent.", "-Ida Mars/burgemeester"),
        ("Als Ida Mars burgemeester van Gent wordt, verhuis ik.", "-Ida Mars/burgemeester"),
        ("Ida Mars werd burgemeester van Gent.", "Ida Mars/burgemeester/Gent"),
        (
            "Ida Mars en Peter Kolb zijn respectievelijk voorzitter en penningmeester van Golfslag.",
            "Ida Mars/voorzitter/Golfslag; Peter Kolb/penningmeester/Golfslag; -Ida Mars/penningmeester",
        ),
        (
            "Ida Mars|Ida Mars is een dichteres. Ze werd geboren in Gent. Haar broer Peter Mars was bankier. "
            "Hij werd burgemeester van Luik.",
            "Peter Mars/burgemeester/Luik; -Ida Mars/burgemeester",
        ),
        ("Peter Kolb bakt brood. Mevrouw Kolb is burgemeester van Gent.", "Mevrouw Kolb/burgemeester"),
        ("Sophie Kolb bakt brood. Mevrouw Kolb is burgemeester van Gent.", "Sophie Kolb/burgemeester"),
        (
            "Peter Kolb sr. was een bakker. Peter Kolb jr. is de burgemeester van Gent.",
            "Peter Kolb sr./bakker; Peter Kolb jr./burgemeester/Gent",
        ),
        (
            "Peter Kolb is oprichter en directeur van Philips, Unilever en Heineken.",
            "Peter Kolb/oprichter/Philips; Peter Kolb/directeur/Heineken",
        ),
        (
            "Elisabeth (Betty) Kolb is de penningmeester van Golfslag.",
            "Elisabeth Kolb/penningmeester/Golfslag",
        ),
        ("Daarna sprak ds. Peter Kolb.", "Peter Kolb/dominee"),
        (
            "Vliegveld Elderbeek|Vliegveld Elderbeek (IATA: EDB, ICAO: EHEB) is een luchthaven bij Gent.",
            "Vliegveld Elderbeek/luchthaven; -IATA/",
        ),
        (
            "De Uil & het Anker|De Uil & het Anker is een film die werd geregisseerd door Ida Mars.",
            "Ida Mars/regisseur/De Uil & het Anker",
        ),
        ("Gent is een grotere stad dan Luik.", "Luik/stad"),
        (
            "Hij sprak met eigenaars van hotels zoals Ida Mars en Peter Kolb.",
            "Ida Mars/eigenaar; -Ida Mars/hotel",
        ),
        ("Golfslag is van grote waarde.", "-Golfslag/waarde"),
        (
            "In 2004 volgde Ida Mars hem op als burgemeester van Gent.",
            "Ida Mars/burgemeester/Gent",
        ),
        ("Ida Mars is een in Gent geboren dichteres.", "Ida Mars/dichteres"),
        (
            "Ida Mars is een dichteres die van 1990 tot 1994 burgemeester van Gent was.",
            "Ida Mars/burgemeester/Gent",
        ),
        ("Peter Kolb werd in 1815 de eerste koning der Nederlanden.", "Peter Kolb/koning/Nederlanden"),
        (
            "Peter Kolb werd unaniem tot eerste President van de Verenigde Staten gekozen.",
            "Peter Kolb/president/Verenigde Staten",
        ),
        ("De huidige president is Peter Kolb jr.", "Peter Kolb jr./president"),
        ("De heer Kolb, de CEO van Infrabel, sprak.", "Kolb/ceo/Infrabel"),
        ("Hij steunde de PvdA, waarvan Peter Kolb voorzitter was.", "Peter Kolb/voorzitter/PvdA"),
        ("Hij speelt in de Premier League.", "-League/premier"),
        ("Het Duinfonds steunt vissers niet.", "-Duinfonds/fonds"),
        ("Het werd ontworpen door architect Willem te Kolb.", "Willem te Kolb/architect"),
        ("Een gletsjer is een grote ijsmassa.", "gletsjer/ijsmassa"),
    ],
}
PHRASES = {
    "en": [
        ("Ida Marsh was the 44th mayor of Leeds.", {"ordinal": 44}),
        ("Ida Marsh was the twenty-first mayor of Leeds.", {"ordinal": 21}),
        ("Ida Marsh was the first mayor of Leeds to visit China.", {"ordinal": None}),
        ("Ida Marsh was the first female mayor of Leeds.", {"ordinal": None}),
        ("Ida Marsh is the acting mayor of Leeds.", {"noun": "mayor", "status": "acting"}),
        ("They met then-mayor Ida Marsh.", {"noun": "mayor"}),
        ("Ida Marsh is the president-elect of Norvia.", {"status": "candidate"}),
        ("They use a rapid response radar (RRR) at sea.", {"name": "RRR", "word": "rapid response radar"}),
        (
            "Brightwell is a method used by farmers and other growers to turn dry grass into green fuel.",
            {"clause": "used by farmers and other growers to turn dry grass into green fuel"},
        ),
        ('Ida Marsh is the author of "Salt Roads".', {"after": "of Salt Roads"}),
        ("Ida Marsh is a professor of law and economics.", {"after": "of law and economics"}),
        (
            "The Salt Plan, which rebuilt the harbours, ended.",
            {"pattern": "own", "clause": "which rebuilt the harbours"},
        ),
        (
            "They joined the Coastal Fishing League (Fishle).",
            {"name": "Fishle", "word": "Coastal Fishing League"},
        ),
    ],
    "nl": [
        ("Ida Mars was de zestiende burgemeester van Gent.", {"ordinal": 16}),
        ("Ida Mars was de eerste burgemeester van Gent die China bezocht.", {"ordinal": None}),
        ("Ida Mars is waarnemend burgemeester van Gent.", {"noun": "burgemeester", "status": "acting"}),
        ("Hij bezocht het museum Hermitage in Amsterdam.", {"after": "", "locative": "in Amsterdam"}),
        ("Boeren gebruiken een mobiele mest meter (MMM).", {"name": "MMM", "word": "mobiele mest meter"}),
        ("Het Duinfonds steunt jonge vissers.", {"pattern": "own", "clause": "dat jonge vissers steunt"}),
        ("Golfslag is een bedrijf dat schepen bouwt.", {"clause": "dat schepen bouwt"}),
    ],
}


def _pairs(table):
    return [(lang, text, wanted) for lang, cases in table.items() for text, wanted in cases]


@pytest.fixture(scope="module")
def claims_of(tmp_path_factory):
    @cache
    def of_language(lang):
        texts = [text for text, _ in CASES[lang] + PHRASES[lang]]
        path = tmp_path_factory.mktemp(lang) / "texts.jsonl"
        records = (dict(zip(("text", "title"), reversed(text.split("|")), strict=False)) for text in texts)
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        (batch,) = corpus.read(path, lang)
        frames = extract(batch, lang)
        claims = frames["facts"].with_columns(
            frames["sentences"]["document"].gather(frames["facts"]["sentence"])
        )
        return {text: claims.filter(document=number).to_dicts() for number, text in enumerate(texts)}

    return lambda lang, text: of_language(lang)[text]


@pytest.mark.parametrize(("lang", "text", "wanted"), _pairs(CASES))
def test_wordings(claims_of, lang, text, wanted):
    found = {(claim["name"], claim["noun"], claim["organisation"]) for claim in claims_of(lang, text)}
    for each in wanted.split("; "):
        parts = tuple(each.removeprefix("-").split("/"))
        assert any(claim[: len(parts)] == parts for claim in found) != each.startswith("-"), (each, found)


@pytest.mark.parametrize(("lang", "text", "wanted"), _pairs(PHRASES))
def test_what_a_claim_keeps_of_its_phrase(claims_of, lang, text, wanted):
    assert wanted in [{column: claim[column] for column in wanted} for claim in claims_of(lang, text)]
