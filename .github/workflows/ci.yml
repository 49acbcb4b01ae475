name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the version counts commits
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: bash .ci/run
      - run: make package
      - run: xvfb-run -a dbus-run-session build/boringterminal doctor
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - run: brew install fish tmux
      - run: make app UNIVERSAL=1
      # An artefact loses file modes, so the app goes in an archive that keeps them and the signature.
      - run: mkdir -p dist && ditto -c -k --keepParent "build/Boring Terminal.app" dist/boringterminal-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/boringterminal-macos.zip
          if-no-files-found: error
      - run: make test
      - name: Doctor
        if: ${{ !cancelled() }}
        # A hosted Mac may have no OpenGL; every other check must pass.
        run: |
          "build/Boring Terminal.app/Contents/MacOS/boringterminal" doctor | tee doctor.txt || true
          grep -q '^ok  *cocoa' doctor.txt
          grep -q '^ok  *badge' doctor.txt
          if grep '^FAIL' doctor.txt | grep -v opengl; then exit 1; fi
