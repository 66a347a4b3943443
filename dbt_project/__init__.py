"""The dbt project, shipped inside the package."""
