import gzip
import random

import pytest
import wn

from qa_lexsem import wordnet
from qa_lexsem.errors import LexsemError
from qa_lexsem.wordnet import Wordnet

FRUIT = {
    "something": ("iets", []),
    "part": ("", [("hypernym", "something")]),
    "fruit": ("vrucht", [("hypernym", "part"), ("hyponym", "pear")]),
    "apple": ("appel", [("hypernym", "fruit")]),
    "pear": ("peer", []),
    "pod": ("peulvrucht", [("hypernym", "fruit")]),
    "bean": ("boon", [("hypernym", "pod")]),
    "bulb": ("peer lamp", [("hypernym", "something")]),
}


@pytest.fixture(autouse=True)
def wn_folder(tmp_path):
    before, wn.config.data_directory = wn.config.data_directory, tmp_path / "wn"
    yield tmp_path / "wn"
    wn.config.data_directory = before


def test_wu_palmer_on_the_papers_example(lmf):
    net = wordnet.load(str(lmf(FRUIT)))
    assert net.wu_palmer("appel", "peer") == pytest.approx(4 / 6)
    assert net.wu_palmer("appel", "boon") == pytest.approx(4 / 7)
    assert net.wu_palmer("toy-apple", "toy-bulb") == 0
    assert net.wu_palmer("peer", "lamp") == 1
    assert net.wu_palmer("appel", "fiets") is None


def test_a_file_is_read_without_touching_wns_database(lmf, tmp_path, wn_folder):
    path = tmp_path / "toy.xml.gz"
    path.write_bytes(gzip.compress(lmf(FRUIT).read_bytes()))
    wordnet.check(str(path))
    net = wordnet.load(str(path), "nl")
    assert net.senses["peer"] == ["toy-pear", "toy-bulb"]
    assert net.words_under(["toy-part"]) == {"vrucht", "appel", "peer", "peulvrucht", "boon"}
    assert net.ancestors("toy-pear") == {"toy-pear": 0, "toy-fruit": 1, "toy-part": 2, "toy-something": 3}
    assert (net.glosses["toy-pod"], net.ili["toy-pod"]) == ("a pod", "i-pod")
    assert not (wn_folder / "wn.db").exists()


def test_an_installed_lexicon_equals_its_file(lmf):
    wn.add(path := lmf(FRUIT), progress_handler=None)
    installed, read = wordnet.load("toy"), wordnet.load(str(path))
    assert (installed.senses, installed.hypernyms) == (read.senses, read.hypernyms)
    assert (installed.glosses, installed.ili) == (read.glosses, read.ili)


def test_links_come_from_a_required_wordnet(lmf):
    own = lmf({"apple": ("appel", []), "bean": ("boon", [])}, requires="base")
    with pytest.raises(LexsemError, match="from the wordnet base, which is not installed"):
        wordnet.load(str(own))
    wn.add(lmf(FRUIT, id="base", lang="en"), progress_handler=None)
    wn.add(own, progress_handler=None)
    for source in (str(own), "toy:1"):
        net = wordnet.load(source, "nl")
        assert net.wu_palmer("appel", "boon") == pytest.approx(4 / 7)
        assert net.words_under(["base-fruit"]) == {"appel", "boon"}


def test_any_graph_gives_a_symmetric_score_from_0_to_1():
    """Cycles, loops and several roots included."""
    dice = random.Random(0)
    for _ in range(200):
        links = {synset: dice.sample("ABCDEF", dice.randrange(3)) for synset in "ABCDEF"}
        net = Wordnet({"a": ["A"], "b": ["B", "C"]}, {"A": ["a"]}, links)
        assert 0 <= net.wu_palmer("a", "b") == net.wu_palmer("b", "a") <= 1
        assert net.wu_palmer("a", "a") == 1
        assert ("a" in net.words_under(["F"])) == ("F" in net.ancestors("A"))


def test_mistakes_are_named(lmf):
    with pytest.raises(LexsemError, match="neither a file nor an installed wordnet"):
        wordnet.check("absent.xml")
    with pytest.raises(LexsemError, match="no nouns with hypernyms"):
        wordnet.load(str(lmf({"apple": ("appel", [])})))
    path = lmf(FRUIT)
    with pytest.raises(LexsemError, match="for 'nl', not for 'en'"):
        wordnet.load(str(path), "en")
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(LexsemError, match=r"line \d+"):
        wordnet.load(str(path))
    path.write_text("appel\npeer\n")
    with pytest.raises(LexsemError, match="cannot be read as a wordnet"):
        wordnet.check(str(path))


def test_senses_follow_their_stated_rank(lmf):
    path = lmf(FRUIT)
    second = '<Sense id="toy-pear-peer-1" synset="toy-pear"/>'
    both = second.replace("/>", ' n="2"/><Sense id="first" synset="toy-bulb" n="1"/>')
    path.write_text(path.read_text().replace("LMF-1.1", "LMF-1.4").replace(second, both))
    assert wordnet.load(str(path)).senses["peer"] == ["toy-bulb", "toy-pear"]
