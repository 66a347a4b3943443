import gzip

import pytest

EDGES = "source,target\n01,02\n02,03\n"
HEADER = "node,latitude,longitude\n"


def test_a_node_file_gives_names_regions_points_and_an_attribute(load):
    text = "Lng;ID;Name;Region;Lat;Income\n16,375;01;Vienna;East;48,208;1.200,5\n;02;Graz;;;7\n"
    data = load(EDGES, locations=text, distance_by="income")
    assert data.places.rows() == [
        ("01", "Vienna", "East", 48.208, 16.375, 1200.5),
        ("02", "Graz", None, None, None, 7),
    ]
    assert data.loads.select("load_id", "role", "source", "row_count").row(1) == (
        2,
        "locations",
        "places.csv",
        2,
    )


def test_an_attribute_needs_no_coordinates(load):
    data = load(EDGES, locations="node,age\n01,-3\nTotal,-3\n", distance_by="age")
    assert data.places.select("node", "latitude", "attribute").rows() == [("01", None, -3)]


def test_other_columns_are_attributes_unless_they_vary_within_a_node(load):
    data = load(EDGES, locations="node,party,seen\n01,red,May\n01,red,June\n02,,May\n03,blue,May\n")
    assert data.attributes.rows() == [("01", "party", "red"), ("03", "party", "blue")]


def test_impossible_points_are_excluded_with_a_reason(load):
    data = load(EDGES, locations=HEADER + "01,0,0\n02,95,10\n03,10,\n04,0,10\n")
    assert data.excluded_locations["reason"].to_list() == [
        "zero_coordinates",
        "out_of_range",
        "missing_coordinate",
    ]
    assert data.places.drop_nulls("latitude")["node"].to_list() == ["04"]


@pytest.mark.parametrize("order", [1, -1])
def test_home_is_the_middle_of_the_most_visited_area(load, order):
    points = [(40.7, -74), (30.20, -97.75), (30.22, -97.77), (0, 0), (0, 0), (0, 0), (51.5, 0)]
    lines = [f"01\t2010-10-19T23:55:27Z\t{north}\t{east}\t7\n" for north, east in points][::order]
    data = load(EDGES, locations=gzip.compress("".join(lines).encode()))
    assert data.places.select("latitude", "longitude").row(0) == pytest.approx((30.21, -97.76))
    assert data.excluded_locations.rows() == [("01", 0, 0, "zero_coordinates")]


def test_countries_in_a_node_file_may_be_named(load):
    data = load("year,coo,coa,refugees\n2020,SYR,TUR,1", locations="country,gdp\nTurkey,9\n", distance_by="gdp")
    assert data.places.select("node", "attribute").rows() == [("TUR", 9)]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (HEADER + "01,-97.7,30.2\n02,-122.4,37.8\n03,-74,40.7\n", {}, "swapped"),
        (HEADER + "1,30.2,-97.7\n", {}, "leading zeros"),
        (HEADER + "01,north,10\n", {}, "line 2: 'north'"),
        (HEADER, {}, "no rows"),
        ("who,x,y\n01,a,b\n", {}, "latitude and longitude"),
        ("node,name,x,y\n01,a,1,2\n", {"distance_by": "income"}, "no column 'income'"),
        ("node,latitude\n01,1\n", {}, "latitude and longitude"),
        (None, {"distance_by": "income"}, "--locations"),
    ],
)
def test_unusable_locations_are_refused_by_their_cause(refusal, text, options, cause):
    assert cause in refusal(EDGES, locations=text, **options)
