name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        # The oldest that diceref allows, and the newest there is.
        python: ["3.11", "3.15"]
    env:
      UV_PYTHON: ${{ matrix.python }}
    runs-on: ubuntu-latest
    # Ubuntu has no firefox-esr, and its Chromium is a snap.
    container: debian:bookworm
    timeout-minutes: 90
    steps:
      # g++ builds the benchmark's libraries where they have no wheel.
      - run: apt-get update && apt-get install -y git g++ make python3 python3-venv ca-certificates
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
        run: |
          model=$(uv run --no-sync python script/fetch_test_model.py uv | tr -d '\r')
          echo "DICEREF_MODEL=$model" >> "$GITHUB_ENV"
      - name: Test
        run: uv run --no-sync python -X utf8 -m pytest
