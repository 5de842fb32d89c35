# Publishes the app on GitHub Pages. docs/hosting.md has the steps for a fork.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Keep the speech model between runs
        uses: actions/cache@v5
        with:
          path: .cache/voice/*.zip
          key: speech-model-${{ hashFiles('server/wellplayed_server/voice_model/download.py') }}
      - run: pip install .
      - run: wellplayed export site --data-dir .cache
      - name: Publish nothing without the speech model
        run: |
          if ! test -d site/voice; then
            echo "::error::The speech model could not be downloaded. Run this again later."
            exit 1
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
