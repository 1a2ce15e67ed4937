name: Pages

on:
  workflow_run:
    workflows: [Guard]
    types: [completed]
    branches: [main]

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    # Only a pushed commit that passed the guard is published; a fork's pull request never is.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # Dependency groups need pip 25.1. The API reference imports the figures, and so Matplotlib.
      - run: python -m pip install --upgrade pip
      - run: python -m pip install nox ".[plot]" --group docs
      - run: nox --no-venv -s publish
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
