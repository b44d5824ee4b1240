# Runs .ci/run on each push and pull request. That script installs what it needs, but for micromamba.
name: CI

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  all:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # The lists of expected results are for this release's lavapipe.
      image: debian:12
      # Tests wait for processes to end, so something must reap the orphans.
      options: --init --shm-size=1g
    steps:
      - name: Install git, without which the checkout has no history
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          # The tests of our promises read the first release from git.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Run every check
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          scripts/collect-shaders --corpus
          .ci/run
