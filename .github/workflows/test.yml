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
  test:
    name: Lint, unit tests and scenarios on stand-ins
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make test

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
