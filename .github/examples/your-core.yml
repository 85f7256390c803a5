# For the repository of your own core: copy this to .github/workflows/. It expects design.toml at
# the top, and accepted records in baseline/, from
#   aebench bench design.toml --stage place --out baseline
# Set the repository variable AEBENCH to what pip should install: git+URL@COMMIT.
name: Area, clock and power

on: [push, pull_request]

permissions:
  contents: read

jobs:
  bench:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      AEBENCH: ${{ vars.AEBENCH }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "${AEBENCH:?Set the repository variable AEBENCH}"
      - name: Keep the tools and the PDK
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/aebench/*
            !~/.cache/aebench/steps
          key: aebench-${{ vars.AEBENCH }}
      - run: aebench bench design.toml --stage place --out runs
      - run: aebench report runs --out report
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report
      - run: aebench compare baseline runs --markdown "$GITHUB_STEP_SUMMARY"
