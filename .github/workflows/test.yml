---
name: Test

"on":
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: 17 3 * * 1
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        target: [lint, unit, sanity]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make ${{ matrix.target }}

  scenarios:
    name: Find the scenarios
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      names: ${{ steps.find.outputs.names }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: find
        run: |
          names=$(jq -nc '$ARGS.positional | map(split("/")[1]) - ["machine", "real_extensions"]' --args molecule/*/molecule.yml)
          echo "names=$names" >> "$GITHUB_OUTPUT"

  scenario:
    name: Scenario ${{ matrix.scenario }}, on stand-ins
    needs: scenarios
    runs-on: ${{ matrix.scenario == 'official' && vars.LARGE_RUNNER || 'ubuntu-24.04' }} # it needs 30 GB of disk
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        scenario: ${{ fromJSON(needs.scenarios.outputs.names) }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0 # the scenario upgrade runs an earlier commit
      - run: make molecule SCENARIO="$SCENARIO"
        env:
          SCENARIO: ${{ matrix.scenario }}

  weekly:
    name: make ${{ matrix.target }}
    # These are slow or download much, so not for every change.
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        target: [machine, real-extensions, real-torch, real-export, real-conda, real-tools, packaging, test-newest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0 # packaging installs from this repository by its git URL
      - run: make ${{ matrix.target }}

  real:
    name: Real Ubuntu, CentOS and Rocky images, with the vendors' repositories
    # It downloads tens of GB from AMD and NVIDIA, so not for every change.
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    # Each ROCm takes about 22 GB, and a scenario installs several. Name a runner with 200 GB in this variable.
    runs-on: ${{ vars.LARGE_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        scenario: [default, recipes]
    env:
      TORCHYARD_LAB_REAL: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make molecule SCENARIO=${{ matrix.scenario }}
