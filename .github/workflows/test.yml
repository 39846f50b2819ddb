name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Ubuntu has no firefox-esr, and its Chromium is a snap.
    container: debian:bookworm
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y git python3 python3-venv ca-certificates
      - uses: actions/checkout@v5
      - run: script/test

  laptop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: macos-latest
            ffmpeg: brew install ffmpeg
          - system: windows-latest
            ffmpeg: choco install ffmpeg --no-progress
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      # The tests read diceref's pipes as UTF-8.
      PYTHONIOENCODING: utf-8
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.13"
      - run: ${{ matrix.ffmpeg }}
      - name: Install as the README says
        run: uv tool install --python 3.13 . && "$(uv tool dir --bin)/diceref" parse "six five four"
      - run: uv sync --frozen --all-extras --all-groups
      - name: Fetch the model
        run: echo "DICEREF_MODEL=$(uv run --no-sync python script/fetch_test_model.py uv | tr -d '\r')" >> "$GITHUB_ENV"
      - name: Test
        # The first three need Flite, and the rest import what only POSIX has.
        run: >-
          uv run --no-sync python -X utf8 -m pytest -m 'not room and not linux'
          --ignore tests/benchmarks
          --ignore tests/diceref/hearing
          --ignore tests/voice/echo
          --ignore tests/diceref/store/test_faults.py
          --ignore tests/diceref/views/test_terminal.py
          --ignore tests/voice/audio/test_recorder.py
