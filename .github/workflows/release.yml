name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, os: ubuntu-24.04, targets: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, os: ubuntu-24.04-arm, targets: aarch64-unknown-linux-gnu }
          - { platform: windows, os: windows-2025, targets: x86_64-pc-windows-msvc }
          - { platform: macos, os: macos-15, targets: aarch64-apple-darwin x86_64-apple-darwin }
          - { platform: android, os: ubuntu-24.04, targets: aarch64-linux-android }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: rustup target add ${{ matrix.targets }}
      - if: matrix.platform == 'android'
        run: cargo install --locked cargo-ndk
      - name: Check that this machine computes the same damage
        if: matrix.platform != 'android'
        run: cargo test --locked --package crushform-core
      - run: cargo xtask dist --platform ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: target/dist/libraries
          if-no-files-found: error

  zip:
    needs: library
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          path: target/dist/libraries
          merge-multiple: true
      - run: cargo xtask dist --libraries target/dist/libraries
      - uses: actions/upload-artifact@v4
        with:
          name: crushform
          path: target/dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/*.zip --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
