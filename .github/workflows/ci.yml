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
    timeout-minutes: 120
    steps:
      - name: Install git, without which the checkout is no repository
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
