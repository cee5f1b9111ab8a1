name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium, PostgreSQL and Redis.
    container:
      image: python:3.11-bookworm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
