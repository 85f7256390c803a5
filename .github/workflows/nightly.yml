name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      study: ${{ steps.read.outputs.study }}
    steps:
      - uses: actions/checkout@v6
      - name: Read the study
        id: read
        shell: python
        run: |
          import json, os, tomllib
          with open("configs/studies/nightly.toml", "rb") as file:
              study = tomllib.load(file)
          with open(os.environ["GITHUB_OUTPUT"], "a") as output:
              print("study=" + json.dumps(study), file=output)

  bench:
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        design: ${{ fromJSON(needs.plan.outputs.study).designs }}
    env:
      DESIGN: ${{ matrix.design }}
      STAGE: ${{ fromJSON(needs.plan.outputs.study).stage }}
    steps:
      - uses: actions/checkout@v6
      - run: make bench DESIGN="$DESIGN" STAGE="$STAGE" OUT=runs/nightly CONTAINER=docker
      # A failed design has a record too, and the gate shows its reason.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: record-${{ matrix.design }}
          path: |
            runs/nightly/*/*/*.json
            runs/nightly/*/*/*.files/logs

  gate:
    needs: bench
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      - uses: actions/download-artifact@v8
        with:
          pattern: record-*
          merge-multiple: true
          path: runs/nightly
      - name: Compare with the published records
        run: |
          mkdir -p runs/nightly
          aebench compare results runs/nightly --only nightly --markdown "$GITHUB_STEP_SUMMARY"
