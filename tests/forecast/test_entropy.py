import numpy as np
import pytest
from scipy.special import entr

from coassoc.forecast.entropy import find_threshold, window_entropy
from coassoc.forecast.pairs import pairs_within


@pytest.mark.parametrize("window", [1, 2, 5, 8, 9, 30])
def test_a_windows_entropy_equals_the_dense_sum(dense, window):
    partitions = np.random.default_rng(window).integers(-1, 4, (window, 50))
    expected = entr(dense(partitions, window)[1][-1]).sum(axis=1)
    assert window_entropy(partitions)["entropy"] == pytest.approx(expected, abs=1e-9)


def test_sampling_the_partners_of_large_communities_stays_close(dense):
    partitions = (np.random.default_rng(0).random((10, 1500)) < 0.2).astype(int)
    expected = entr(dense(partitions, 10)[1][-1]).sum(axis=1)
    assert window_entropy(partitions)["entropy"] == pytest.approx(expected, rel=0.15)


def test_partner_entropy_equals_dense_numpy_on_unhcr(refugees, dense, cutoff_of):
    pcam = dense(refugees.communities, 5)[1][4:]
    found = cutoff_of(refugees, 18).selection.entropies
    with np.errstate(invalid="ignore"):
        partner = entr(pcam).sum(axis=(0, 2)) / pcam.sum(axis=(0, 2))
    assert found.partner == pytest.approx(partner, abs=1e-9, nan_ok=True)


def test_nodes_kept_in_2015_keep_their_partners_better_than_the_average_node(refugees, dense, cutoff_of):
    cutoff = cutoff_of(refugees, 15).selection
    then, *later = dense(refugees.communities[15:, cutoff.nodes], 1)[0]
    union = (then | later).sum(axis=2)
    has_partners = union > 0
    jaccard = (then & later).sum(axis=2) / np.maximum(union, 1)
    kept = jaccard[has_partners & cutoff.entropies.is_persistent].mean()
    assert kept >= 1.25 * jaccard[has_partners].mean()


def test_the_threshold_parts_two_groups_and_halves_a_steady_rise():
    assert find_threshold(np.r_[np.linspace(0, 0.1, 80), np.linspace(0.9, 1, 20)]) == pytest.approx(0.1)
    assert find_threshold(np.linspace(0, 1, 101)) == pytest.approx(0.5)


def test_each_filter_uses_its_own_entropy_and_a_given_threshold(drifting, run):
    for name, column in (("partner", "partner_entropy"), ("paper", "entropy_rate")):
        options = {"filter": name, "horizon": 0}
        threshold = run(drifting(), **options).tables["node_entropies"][column].quantile(0.9)
        found = run(drifting(), threshold=threshold, **options)
        table = found.tables["node_entropies"]
        assert found.plan.threshold == threshold
        assert (table["is_persistent"] == (table[column] <= threshold)).all()
    assert run(drifting(), filter="none", horizon=0).tables["node_entropies"]["is_persistent"].all()


@pytest.mark.parametrize("budget", [1, 7, 100, 10_000])
def test_the_budget_takes_as_many_leading_nodes_as_fit(dense, budget):
    partitions = np.random.default_rng(budget).integers(-1, 6, (4, 40))
    ever = np.triu(dense(partitions, 1)[0].any(axis=0))
    count, a, b = pairs_within(partitions, budget)
    assert count == max(k for k in range(41) if ever[:k, :k].sum() <= budget)
    assert sorted(np.c_[a, b].tolist()) == np.argwhere(ever[:count, :count]).tolist()


def test_a_community_of_a_million_is_never_listed():
    count, a, _ = pairs_within(np.zeros((2, 1_000_000), dtype=int), 1_000)
    assert (count, len(a)) == (45, 990)
