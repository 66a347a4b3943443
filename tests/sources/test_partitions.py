import pytest

EDGES = "month,origin,destination\n2020-01,Syria,Chad\n2020-02,Syria,Mali\n"


def test_periods_and_countries_are_spelt_as_in_the_edges(load):
    data = load(EDGES, partitions="Period;Country;Cluster\n2020M1;Syria;a\n2020-02-01;SYR;b\n2020-02;Mali;\n")
    assert data.partitions.rows() == [("2020-01", "SYR", "a"), ("2020-02", "SYR", "b")]
    assert data.loads.select("role", "source").row(1) == ("partitions", "groups.csv")
    assert "are skipped" in data.notes[0]


def test_a_file_without_periods_holds_for_all(load):
    data = load("from,to\n01,02\n", partitions="country,Id,modularity_class\nChad,01,0\nChad,02,1\nChad,02,1\n")
    assert data.partitions.rows() == [(None, "01", "0"), (None, "02", "1")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("period,node,community\n2020-01,Syria,a\n2020-01,SYR,b\n", "puts SYR in several communities in 2020-01"),
        ("node,colour\nSyria,red\n", "needs the columns period, node and community"),
        ("node,community\nAtlantis,a\n", "No node of groups.csv is in the network"),
        ("node,community\n", "no rows"),
    ],
)
def test_unusable_partitions_are_refused_by_their_cause(refusal, text, cause):
    assert cause in refusal(EDGES, partitions=text)
