"""Sequencing only: the stages of a run, the Prefect flow, the Python interface and the command line."""
