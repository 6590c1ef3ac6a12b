# Builds and tries the command, the wheel and the C library on each system, and the web packages once. A tag such as
# v0.2.0 also gathers them in a draft release. Nothing is published to a registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a program needs a glibc as new as the one that it was built with.
          - { system: linux-x86_64, runner: ubuntu-22.04 }
          - { system: linux-arm64, runner: ubuntu-22.04-arm }
          - { system: macos-arm64, runner: macos-15 }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: windows-x86_64, runner: windows-2022 }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/build-native ${{ matrix.system }}
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: "2_28"
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          cd "$RUNNER_TEMP"
          python -c "import zugzwang; zugzwang.env().reset(seed=1)"
          python -m zugzwang eval bot lowest lowest lowest --games 1000
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  portable:
    name: web and source
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/build-web
      - name: Try the npm package
        run: |
          cp examples/javascript/games.js "$RUNNER_TEMP/games.mjs"
          cd "$RUNNER_TEMP"
          npm install "$GITHUB_WORKSPACE/dist/zugzwang.tgz"
          test "$(node games.mjs | wc -l)" = 1000
      - run: cd dist/site && zip -qr ../zugzwang-site.zip .
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist/*.*

  release:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ./* ../SHA256SUMS
