name: Guard

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: guard-${{ github.ref }}
  cancel-in-progress: true

jobs:
  guard:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        session: [lint, tests, guard, mutants]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: |
            pyproject.toml
            reference/*/requirements.txt
      - run: python -m pip install nox
      - run: nox -s ${{ matrix.session }}
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('build/guard/summary.md') != '' }}
        run: cat build/guard/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && matrix.session == 'guard' }}
        with:
          name: guard
          path: build/guard
