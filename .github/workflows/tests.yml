name: Tests

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The runner has a browser already.
      - name: Install Netgen and LaTeX
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends netgen-lvs texlive-latex-recommended
      - name: Keep the tools and the PDK
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/aebench/*
            !~/.cache/aebench/steps
          key: tools-${{ hashFiles('configs/toolchain.toml', 'configs/technologies/*.toml') }}
      - run: .ci/run
