from coassoc.warehouse.build import DATABASE, open_build
from coassoc.warehouse.dbt import Dbt
from coassoc.warehouse.file import Warehouse


def test_each_build_of_a_process_can_spill_beside_its_own_warehouse(tmp_path):
    for name in ("first", "second"):
        warehouse = Warehouse(tmp_path / f"{name}.duckdb")
        warehouse.scratch.mkdir(parents=True)
        with open_build(name, warehouse) as build:
            Dbt.for_build(DATABASE).invoke("show", "--inline", "select 1")
            build.connection.execute("set memory_limit = '40MB'; create table large as from range(10_000_000)")
            assert list(warehouse.scratch.glob("duckdb_temp*"))
