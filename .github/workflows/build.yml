name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python run.py test

  installers:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest at hand, since a bundle runs only on a C library as new as its builder's.
          - os: ubuntu-22.04
            target: linux
            program: fcastudio/fcastudio
          - os: windows-latest
            target: windows
            program: fcastudio/fcastudio.exe
          - os: macos-latest
            target: macos
            program: FCA Studio.app/Contents/MacOS/fcastudio
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PROGRAM: build/${{ matrix.target }}/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/system-packages
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python packaging/build.py ${{ matrix.target }}
      - name: The bundle works, and has the tag's version
        run: |
          "$PROGRAM" check
          test "$("$PROGRAM" --version | tr -d '\r')" = "FCA Studio ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          compression-level: 0

  release:
    needs: installers
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft a release with the installers
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
