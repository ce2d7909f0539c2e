import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from qa_lexsem.thesaurus import nearest


def formula(dense, row, measure):
    if measure == "dice":
        shared, size = 2 * np.minimum(dense[row], dense).sum(axis=1), dense[row].sum() + dense.sum(axis=1)
    else:
        shared, size = dense @ dense[row], np.sqrt((dense[row] ** 2).sum() * (dense**2).sum(axis=1))
    scores = np.divide(shared, size, out=np.zeros(len(dense)), where=size > 0)
    scores[row] = 0
    return scores


matrices = st.tuples(
    st.integers(0, 2**32), st.sampled_from([1, 2, 40, 1024, 1025, 9000]), st.integers(1, 30), st.floats(0, 1)
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(matrices, st.sampled_from([1, 7, 100, 600]), st.sampled_from(["dice", "cosine"]))
def test_scores_are_the_formulas_best(shape, k, measure):
    seed, height, width, density = shape
    random = np.random.default_rng(seed)
    dense = random.lognormal(0, 2, (height, width)) * (random.random((height, width)) < density)
    rows = random.integers(height, size=12)
    for row, indices, scores in zip(rows, *nearest(sparse.csr_array(dense), k, measure, rows), strict=True):
        expected = formula(dense, row, measure)
        best = np.pad(np.sort(expected)[::-1][:k], (0, max(k - height, 0)))
        np.testing.assert_allclose(scores, best, rtol=1e-4)
        found = indices[best > 0]
        np.testing.assert_allclose(expected[found], best[best > 0], rtol=1e-4)
        assert len(set(found)) == len(found)
        assert (indices[best == 0] == -1).all()


@pytest.mark.parametrize("k", [3, 100])
def test_ties_go_to_the_lower_index(k):
    dense = np.random.default_rng(1).integers(0, 3, (3000, 3)).astype(float)
    indices, _ = nearest(sparse.csr_matrix(dense), k)
    for row in np.flatnonzero(dense.any(axis=1))[::50]:
        assert list(indices[row]) == list(np.argsort(-formula(dense, row, "dice"), kind="stable")[:k])


def test_negative_weights_count_as_zero_and_the_input_stays():
    matrix = sparse.csr_array(np.array([[15, 1, -4], [10, 0, 0], [0, 0, -2]], np.float32))
    indices, scores = nearest(matrix, 2)
    assert indices.tolist() == [[1, -1], [0, -1], [-1, -1]]
    assert scores[0].tolist() == pytest.approx([2 * 10 / (16 + 10), 0])
    nearest(matrix, 2, "cosine")
    assert matrix.data.tolist() == [15, 1, -4, 10, -2]


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_empty_matrices(shape):
    indices, scores = nearest(sparse.csr_array(shape), 4)
    assert indices.shape == scores.shape == (shape[0], 4)
    assert (indices == -1).all()


@pytest.mark.parametrize(
    ("weight", "options", "cause"),
    [(np.nan, {}, "NaN"), (1, {"k": 0}, "k must"), (1, {"measure": "x"}, "dice")],
)
def test_bad_arguments(weight, options, cause):
    with pytest.raises(ValueError, match=cause):
        nearest(sparse.csr_array([[weight]]), **options)


def test_it_runs_where_no_cache_can_be_written():
    # Permissions do not bind root, so the refusal is put where Numba tries its folders.
    script = """
from numba.core import caching
def refuse(self): raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
from qa_lexsem.thesaurus import kernel
print(kernel._overlap(2.0, 3.0, False), kernel.search.stats.cache_path)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "6.0 None"


def test_compiled_code_is_cached():
    from qa_lexsem.thesaurus import kernel

    assert kernel.search.stats.cache_path
