import os
import sys


def _drop_current_folder() -> None:
    """`python -m` puts it first on the path, where a student's random.py would hide Python's own."""
    try:
        if not os.path.samefile(sys.path[0], os.curdir):
            return
    except OSError:
        return
    here = sys.path.pop(0)
    if os.path.samefile(here, os.path.dirname(os.path.dirname(__file__))):
        # Spawned workers must find this checkout: after the standard library, before any installed copy.
        library = next((n for n, path in enumerate(sys.path) if path == os.path.dirname(os.__file__)), 0)
        installed = (n for n, path in enumerate(sys.path) if n > library and path.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), here)


if __name__ == "__main__":
    _drop_current_folder()

    from ._cli import main

    main()
