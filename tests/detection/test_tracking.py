import numpy as np
import pytest
from polars.testing import assert_frame_equal

from coassoc.detection.tracking import EVENTS, track


def tracked(*periods, weights=1):
    """Track periods written as one letter per node, with a dot for an absent one."""
    labels = np.array([[-1 if letter == "." else ord(letter) for letter in row] for row in periods])
    tracks = track(labels, np.broadcast_to(weights, labels.shape).astype(float))
    ids = ["".join("." if number < 0 else str(number) for number in row) for row in tracks.communities]
    return ids, tracks.events.rows()


def test_ids_follow_members_whatever_the_labels():
    assert tracked("aaabbbb", "bbbaaaa") == (["2221111", "2221111"], [])


def test_the_larger_part_of_a_split_keeps_the_id():
    assert tracked("aaaaaaa", "aaabbbb") == (["1111111", "2221111"], [(1, 2, "split", 1, 3, 3)])


def test_the_smaller_part_of_a_merge_loses_its_id():
    assert tracked("aaabbbb", "ccccccc") == (["2221111", "1111111"], [(1, 2, "merge", 1, 3, 3)])


def test_a_dead_communitys_id_is_never_used_again():
    ids, events = tracked("aaabb", "aaa..", "aaabb")
    assert ids == ["11122", "111..", "11133"]
    assert events == [(1, 2, "death", None, 2, None), (2, 3, "birth", None, 2, None)]


def test_a_community_that_scatters_dies():
    assert tracked("aaabbbcccddd", "aaabbbcccabc")[1] == [(1, 4, "death", None, 3, None)]


def test_one_shared_member_does_not_pass_an_id_on():
    assert tracked("aaaaa....", "....aaaaa")[0] == ["11111....", "....22222"]


@pytest.mark.parametrize("drifted", ["aaaaaabbbbbb", "aaaaaaacbbbb", "aaaaaaccbbbb", "aaaaaa..bbbb"])
def test_the_drift_of_a_member_or_two_is_no_event(drifted):
    ids, events = tracked("aaaaaaaabbbb", drifted, "aaaaaaaabbbb")
    assert (ids[2], events) == (ids[0], [])


def test_the_heavier_part_of_a_split_keeps_the_id():
    assert tracked("aaaaaaa", "aabbbbb", weights=[50, 50, 1, 1, 1, 1, 1]) == (
        ["1111111", "1122222"],
        [(1, 2, "split", 1, 5, 5)],
    )


def test_a_light_member_does_not_hand_its_id_to_a_heavy_newcomer():
    weights = [[5, 5, 1, 0, 0], [0, 0, 1, 500, 500]]
    assert tracked("aaa..", "..bbb", weights=weights)[0] == ["111..", "..222"]


def test_two_heavy_members_that_leave_are_an_event():
    weights = [90, 90, 90, 90, 40, 40] + [1] * 14
    events = tracked("a" * 20, "aaaabb" + "a" * 14, weights=weights)[1]
    assert events == [(1, 2, "split", 1, 2, 2)]


def test_empty_periods_neither_end_nor_begin_a_community():
    assert tracked(".....", "aaabb", ".....", "bbbaa") == ([".....", "11122", ".....", "11122"], [])


def test_no_members_at_all_give_an_empty_frame_of_events():
    assert_frame_equal(track(np.full((2, 3), -1), np.zeros((2, 3))).events, EVENTS.to_frame())


@pytest.mark.parametrize("seed", range(5))
def test_a_new_period_with_new_nodes_renames_nothing(seed):
    random = np.random.default_rng(seed)
    labels = random.integers(-1, 9, (6, 60))
    weights = random.lognormal(0, 1, labels.shape)
    is_new = random.random(60) < 0.3
    labels[:-1, is_new] = -1
    before, after = track(labels[:-1, ~is_new], weights[:-1, ~is_new]), track(labels, weights)
    assert (before.communities == after.communities[:-1, ~is_new]).all()
    assert_frame_equal(before.events, after.events.head(len(before.events)))
    for given, ids in zip(labels, after.communities, strict=True):
        assert ((given[:, None] == given) == (ids[:, None] == ids)).all()
