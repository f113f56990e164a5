name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # No library is pinned, so this run meets each month's new releases.
  schedule:
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: CHROMIUM="$(command -v google-chrome)" bash .ci/run

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: make site REPO="$GITHUB_REPOSITORY"
      # A branch, because Colab opens its copies of the notebooks from there.
      - name: Push the site to gh-pages
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          pipx run ghp-import --no-history --force --push _site
