import pytest

HEADER = "year,coo_iso,coa_iso,refugees\n"
OLD = HEADER + "2020,SYR,TUR,1\n2021,SYR,TUR,2\n2021,SYR,JOR,3\n2021,IRQ,JOR,4\n"


def test_a_data_set_split_by_origin_loses_nothing(load):
    data = load(OLD, HEADER + "2021,UKR,TUR,5\n2022,UKR,POL,6\n")
    assert (data.rows["reason"].count(), len(data.warnings)) == (0, 0)
    assert data.loads["row_count"].to_list() == [4, 2]


def test_a_pair_in_both_an_origin_file_and_a_host_file_counts_once(edges):
    by_host = HEADER + "2021,SYR,TUR,2\n2021,AFG,TUR,7\n"
    assert sorted(weight for *_, weight in edges(OLD, by_host)) == [1, 2, 3, 4, 7]


def test_copies_of_a_file_count_once(load, edges):
    assert edges(OLD, OLD, OLD) == edges(OLD)
    assert set(load(OLD, OLD).warnings["kind"]) == {"overlapping_files"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_newer_release_replaces_the_periods_that_it_covers(edges, order):
    new = HEADER + "2021,SYR,TUR,20\n2022,IRQ,JOR,40\n"
    assert sorted(weight for *_, weight in edges(*[OLD, new][::order])) == [1, 20, 40]


def test_a_newer_file_of_one_origin_leaves_the_other_origins(edges):
    new = HEADER + "2021,SYR,TUR,20\n2022,SYR,JOR,30\n"
    assert sorted(weight for *_, weight in edges(OLD, new)) == [1, 4, 20, 30]


def test_files_that_disagree_and_end_together_are_refused(refusal):
    message = refusal(OLD, HEADER + "2021,SYR,TUR,20\n")
    assert "a.csv and b.csv both give SYR → TUR in 2021, as 2 and 20" in message


def test_files_of_different_measures_add_up(load):
    data = load(OLD, OLD.replace("refugees", "asylum_seekers"))
    assert (data.measure, data.rows["reason"].count()) == ("refugees + asylum_seekers", 0)


def test_logs_cut_in_the_middle_of_a_day_do_not_overlap(edges):
    logs = [f"time,from,to\n2020-01-01 {hour}:00,a,b\n" for hour in (10, 11)]
    assert edges(*logs, period="month") == [("a", "b", 1)] * 2


def test_undated_files_count_a_shared_edge_once(edges):
    assert sorted(edges("from,to\na,b\nb,c", "from,to\na,b")) == [("a", "b", 1), ("b", "c", 1)]


def test_unlike_files_are_not_mixed(refusal):
    assert "stock and applications" in refusal(OLD, OLD.replace("refugees", "applied"))
    assert "has periods" in refusal("from,to\na,b", "year,from,to\n2020,a,b")
    assert "month and year" in refusal("period,from,to\n2020-01,a,b", "period,from,to\n2020,a,b")
