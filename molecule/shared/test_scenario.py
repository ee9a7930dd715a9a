"""Runs in every scenario: molecule only warns when it finds no tests."""

import os
from pathlib import Path


def test_the_scenario_has_tests_of_its_own(request):
    directory = Path(os.environ["MOLECULE_VERIFIER_TEST_DIRECTORY"])
    assert any(directory in item.path.parents for item in request.session.items), f"no tests in {directory}"
