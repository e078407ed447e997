name: Bundle

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A bundle may need a system as new as the one that built it. See docs/reference/platforms.md.
        include:
          - { name: windows, os: windows-latest, python: .venv/Scripts/python, program: dustup.exe }
          - { name: macos-apple-silicon, os: macos-15, python: .venv/bin/python, program: dustup }
          - { name: macos-intel, os: macos-15-intel, python: .venv/bin/python, program: dustup }
          - name: linux
            os: ubuntu-latest
            container: python:3.11-bookworm
            python: .venv/bin/python
            program: dustup
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - run: python tools/bundle
      - name: Play a game in the bundle
        env:
          DUSTUP_SMOKE: '["dist/dustup/${{ matrix.program }}"]'
          PYTHONUTF8: "1"
        run: |
          ${{ matrix.python }} -m playwright install --with-deps chromium
          ${{ matrix.python }} -m pytest tests/bundle/test_smoke.py
      # An artifact would lose the program's permission to run, so it holds an archive.
      - name: Pack it
        working-directory: dist
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z a dustup-${{ matrix.name }}.zip dustup
          else
            tar -czf dustup-${{ matrix.name }}.tar.gz dustup
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: dustup-${{ matrix.name }}
          path: dist/dustup-*
          if-no-files-found: error

  release:
    # One system's failure does not hold back the bundles that passed.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the bundles to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dustup-* --draft --verify-tag --generate-notes
