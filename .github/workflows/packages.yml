name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        suite: [bookworm, trixie]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Build, test and package in a clean Debian, and try the package in another
        run: sudo packaging/linux/try-on-clean-debian ${{ matrix.suite }}
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.suite }}
          path: |
            build-clean-${{ matrix.suite }}/*.deb
            build-clean-${{ matrix.suite }}/*.png
          if-no-files-found: error

  wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: pipx run cibuildwheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: wheelhouse/*.whl
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - name: Build
        run: |
          packaging/windows/install-dependencies
          cmake --preset release -DDLTL_REQUIRE_KSYNTAXHIGHLIGHTING=ON
          cmake --build --preset release
      - name: Package
        run: cpack --config build/CPackConfig.cmake
      - name: Try the zip, with no MSYS2 on the PATH
        run: |
          mkdir unpacked
          (cd unpacked && cmake -E tar xf ../build/dltl-workbench-*.zip)
          root=$(echo "$PWD"/unpacked/dltl-workbench-*)
          SYSTEM_PATH=$(cygpath --sysdir) packaging/try-bundle "$root/bin" \
            "$root/share/dltl-workbench/examples" "$root/lib/dltl-workbench/graphviz"
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: |
            build/dltl-workbench-*.exe
            build/dltl-workbench-*.zip
          if-no-files-found: error
      - name: Test
        # pyoxigraph has no wheel for the Python of MSYS2.
        run: ctest --preset release --parallel 4 --exclude-regex pyoxigraph

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          packaging/macos/install-dependencies >options.txt
          xargs cmake --preset release <options.txt
          cmake --build --preset release
      - name: Package
        run: cpack --config build/CPackConfig.cmake
      - name: Try the disk image
        run: |
          hdiutil attach -mountpoint mounted build/dltl-workbench-*.dmg
          root="$PWD/mounted/DLTL Workbench.app/Contents"
          packaging/try-bundle "$root/MacOS" "$root/Resources/examples" "$root/Resources/lib/graphviz"
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/dltl-workbench-*.dmg
          if-no-files-found: error
      - name: Test
        run: |
          "$(brew --prefix)/bin/python3" -m pip install --target build/test-packages \
            --requirement tests/requirements.txt
          ctest --preset release --parallel 3
