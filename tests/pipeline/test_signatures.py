"""Notebooks, Prefect's `task` and mocks read the signatures of the public functions."""

import inspect

import pytest

import coassoc
from coassoc.reporting.plots import Plots

PUBLIC_OBJECTS = [getattr(coassoc, name) for name in coassoc.__all__]
METHODS = [*vars(coassoc.Result).values(), *vars(Plots).values()]
FUNCTIONS = list(filter(inspect.isfunction, PUBLIC_OBJECTS + METHODS))


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_the_signature_can_be_read_at_run_time(function):
    assert inspect.signature(function).parameters
