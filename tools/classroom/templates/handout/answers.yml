name: Check the answers

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  answers:
    runs-on: ubuntu-latest
    container: debian:12 # fixes the version of clang
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: sh setup.sh
      - run: sh check-answers.sh
