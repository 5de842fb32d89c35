name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The tests drive Debian's browsers. Ubuntu has Chromium and Firefox only as snaps.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Let the container's user read the runner's checkout
        run: git config --global --add safe.directory "$PWD"
      - run: make test
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: screenshots
          path: .cache/screenshots
          include-hidden-files: true
