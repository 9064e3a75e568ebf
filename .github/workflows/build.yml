name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - name: Lint, and run every test on a software GPU
        if: runner.os == 'Linux'
        run: CARGO_TARGET_DIR="$PWD/target" .ci/run
      - name: Run the tests that need no GPU
        if: runner.os != 'Linux'
        run: cargo test --release --locked
      - name: Package
        run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: wildseed-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
