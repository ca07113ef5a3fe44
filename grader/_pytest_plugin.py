"""The pytest plugin's switch. Every run of pytest loads this, so it imports the rest only when asked."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("blackjack", "grading Blackjack programs")
    group.addoption("--blackjack", action="store_true", help="Collect blackjack_*.py files and grade them.")
    group.addoption(
        "--blackjack-assignment",
        "--grader-assignment",
        metavar="NAME|PATH",
        help="The same, for an assignment other than classic.",
    )
    group.addoption("--blackjack-seed", type=int, default=0, metavar="N", help="Seed of the random games.")
    parser.addini("blackjack_assignment", "Always grade blackjack_*.py files, for this assignment.")


def _is_grading(config: pytest.Config, options: Namespace) -> bool:
    return bool(options.blackjack or options.blackjack_assignment or config.getini("blackjack_assignment"))


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Keep pytest from importing what may be a student's, which would run it unconfined."""
    if _is_grading(early_config, early_config.known_args_namespace):
        early_config.known_args_namespace.noconftest = True
        # `python -m pytest` puts the current folder first, where a student's yaml.py would hide ours.
        if os.path.abspath(sys.path[0]) == os.getcwd():
            del sys.path[0]


def pytest_configure(config: pytest.Config) -> None:
    if _is_grading(config, config.option):
        from grader._cli.pytest_items import start

        start(config)
