"""Keeps an error in the search for a line from costing more than the line."""

from collections.abc import Iterator
from contextlib import contextmanager

from .sharing import Unrepeatable


@contextmanager
def may_fail() -> Iterator[None]:
    """The mark is known before any search, and edited copies do stranger things than students' programs."""
    try:
        yield
    except Unrepeatable:
        raise  # it puts the mark itself in doubt
    except Exception:
        import logging  # it is slow to import, and seldom needed

        logging.getLogger("grader").debug("a search for a line failed", exc_info=True)
