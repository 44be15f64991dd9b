name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: '>=26.15'
      - name: Allow the user namespaces that bubblewrap and unshare need
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: pipx install uv
      - run: .ci/run

  other-platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: '>=26.15'
      - run: npm test
