name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian 12 fixes the versions of the linters and the drivers. The classroom tests start
    # bubblewrap, which needs namespaces that an unprivileged container is denied.
    container:
      image: debian:12
      options: --privileged
    timeout-minutes: 60
    steps:
      - name: Install git, without which the checkout is no repository
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The test suite is for Debian on x86-64. The other systems take a learner's first steps.
  arm:
    runs-on: ubuntu-24.04-arm
    container: debian:13
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: ./setup.sh
      - run: make -j4 all coach xray
      - run: ./doctor
      - run: make run
      - run: ./xray ./day01
      - run: ./coach verify

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Build the lessons against Apple's framework
        run: make day01 day02 day03 day04 day05 OPENCL_LIBS="-framework OpenCL" && make clean
      - run: ./setup.sh
      - run: echo "CLANG=$(brew --prefix llvm)/bin/clang" >>"$GITHUB_ENV"
      - run: make -j3 all coach xray
      - run: ./doctor
      - run: make run
      - run: ./xray ./day01
      - run: ./coach verify
