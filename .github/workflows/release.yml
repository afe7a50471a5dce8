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
          - { platform: ios, os: macos-15, targets: aarch64-apple-ios }
          - { platform: web, os: ubuntu-24.04, targets: wasm32-unknown-emscripten }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: rustup target add ${{ matrix.targets }}
      - if: matrix.platform == 'android'
        run: cargo install --locked cargo-ndk
      - name: Install Emscripten and the source of Rust's standard library
        if: matrix.platform == 'web'
        run: |
          rustup component add rust-src
          git clone --depth 1 https://github.com/emscripten-core/emsdk "$RUNNER_TEMP/emsdk"
          "$RUNNER_TEMP/emsdk/emsdk" install 4.0.9
          "$RUNNER_TEMP/emsdk/emsdk" activate 4.0.9
          echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >> "$GITHUB_PATH"
      - name: Check that this machine computes the same damage
        if: ${{ !contains(fromJSON('["android", "ios", "web"]'), matrix.platform) }}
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
