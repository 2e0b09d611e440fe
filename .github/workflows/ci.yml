name: CI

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

env:
  RUSTUP_TOOLCHAIN: 1.100.1

jobs:
  test-linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # The reference pictures come from Debian 12's Mesa.
    container:
      image: rust:1.100.1-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/test
      - run: scripts/test-desktops

  test-others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            # These expect / in the paths of messages.
            skips: >-
              --skip a_mistake_is_shown_in_the_users_own_file
              --skip what_is_not_used_is_named_and_blocks_nothing
              --skip each_step_of_the_tutorial_does_what_it_says
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update -c clippy
      - run: cargo clippy --locked --all-targets -- --deny warnings
      - name: Test
        run: |
          mesa_pixels=(
            --skip is_like_its_reference
            --skip is_the_same_on_gl
            --skip a_frame_repainted_in_part_is_the_same
            --skip no_look_leaves_anything_stale
          )
          gpu_timestamps=(
            --skip the_panels_rows_cover_the_same_frames
            --skip the_trace_has_each_frames_passes
            --skip bench_sets_a_look_beside_the_built_in_one
          )
          # Only on Linux can a test take the display away.
          no_display=(--skip a_file_of_the_same_kind_stays)
          cargo test --locked --no-fail-fast -- \
            "${mesa_pixels[@]}" "${gpu_timestamps[@]}" "${no_display[@]}" ${{ matrix.skips }}

  package:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
            # A program needs a glibc as new as the one that it was built with.
            container: rust:1.100.1-bookworm
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/package
      - name: Check that the tag names this version
        run: ls target/dist/wobbot-"${GITHUB_REF_NAME#v}"-*
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: [test-linux, test-others, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
