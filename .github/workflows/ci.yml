name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: tests/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked

  archives:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, other-systems]
    # The Linux archive needs a C library as new as the builder's, so it is built on an older system.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y pkg-config libudev-dev gcc-mingw-w64-x86-64
      - run: rustup target add x86_64-pc-windows-gnu
      - run: packaging/build
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: target/dist/*
