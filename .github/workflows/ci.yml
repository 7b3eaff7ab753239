name: CI

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    runs-on: ubuntu-24.04 # later images have no conda
    timeout-minutes: 60
    env:
      CHROMIUM: google-chrome # Ubuntu's own Chromium is a snap
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the released commit, and for installs from git
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install 1.94 --profile default && rustup default 1.94
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked --no-fail-fast
