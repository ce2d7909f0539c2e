import math

import pytest

from qa_lexsem.fitting import logit
from qa_lexsem.fitting.examples import Choice
from qa_lexsem.scoring.features import Fitted, Model

MODEL = Model(
    "toy", {"bias": "always 1", "by {pattern}": "the pattern", "label": "has it"}, positive=["label"]
)
SLIGHT = 1e-4


def binary(features, right, wrong, **more):
    return [Choice([features], [n < right], document=str(n), **more) for n in range(right + wrong)]


def test_logistic_regression_gives_the_log_odds():
    fitted = logit.fit(MODEL, binary({"bias": 1}, 30, 10, source="toy.jsonl"), SLIGHT)
    assert fitted.weights["bias"] == pytest.approx(math.log(30 / 10), abs=0.01)
    assert fitted.provenance["choices"] == {"toy.jsonl": 40}


def test_rivals_share_the_probability_with_none():
    options = [{"by apposition": 1}, {"by copula": 1}]
    outcomes = [[True, False]] * 5 + [[False, True]] * 3 + [[False, False]] * 2
    fitted = logit.fit(MODEL, [Choice(options, right) for right in outcomes], SLIGHT)
    assert fitted.chances(options, {}) == pytest.approx([0.5, 0.3], abs=0.01)


def test_a_variant_has_its_own_weights_and_an_unseen_one_the_general():
    choices = binary({"bias": 1}, 30, 10, variant="date") + binary({"bias": 1}, 10, 30, variant="name")
    fitted = logit.fit(MODEL, choices, SLIGHT)
    chances = [fitted.variant(name).chance({"bias": 1}) for name in ("date", "name", "amount")]
    assert chances == pytest.approx([0.75, 0.25, 0.5], abs=0.01)


def test_a_declared_sign_holds():
    assert logit.fit(MODEL, binary({"label": 1}, 1, 9)).weights == {}


def test_an_undeclared_feature_is_refused():
    with pytest.raises(ValueError, match="lable"):
        logit.fit(MODEL, binary({"lable": 1}, 1, 1))


def test_a_prior_stays_where_the_data_says_nothing():
    fitted = logit.fit(MODEL, binary({"bias": 1}, 5, 5), prior=Fitted({"label": 2.0, "bias": 3.0}))
    assert fitted.weights["label"] == 2.0
    assert 0 < fitted.weights["bias"] < 1.5


def test_cross_validation_never_sees_the_document():
    choices = [Choice.binary({f"by {n}": 1}, True, document=str(n)) for n in range(10) for _ in range(3)]
    assert logit.cross_validate(MODEL, choices) == [[0.5]] * 30
