name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: bash .ci/run --thorough
      - if: runner.os != 'Linux'
        run: python run.py test -q -rs
      - if: runner.os != 'Linux'
        shell: bash
        run: .ci/pyodide && python run.py test -q -rs -m slow tests/end_to_end/test_sandbox.py
