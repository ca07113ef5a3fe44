"""A pytest plugin for run.py and .ci/run, which gives each core the next whole file of tests when it is free.

The slow files go first, so that the quick ones can even out the end.
"""

_SLOWEST_FIRST = (
    "tests/end_to_end/test_check_page",
    "tests/corpus/test_hand_ins.py",
    "tests/corpus/test_labelled",
    "tests/end_to_end/test_desk",
    "tests/end_to_end/test_grading.py",
    "tests/end_to_end/test_confinement.py",
    "tests/corpus/",
    "tests/end_to_end/",
)


def pytest_collection_modifyitems(items):
    items.sort(key=_place)


def _place(item):
    for place, prefix in enumerate(_SLOWEST_FIRST):
        if item.nodeid.startswith(prefix):
            return place
    return len(_SLOWEST_FIRST)
