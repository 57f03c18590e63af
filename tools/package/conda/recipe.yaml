# For rattler-build. docs/guides/building.md gives the command.
context:
  version: 0.1.0

package:
  name: overthrow
  version: ${{ version }}

source:
  path: ../../..

build:
  string: llvm${{ llvm }}_${{ hash }}
  script:
    - cmake -S . -B conda-build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DLLVM_DIR="$PREFIX/lib/cmake/llvm" -DOVERTHROW_TESTS=OFF
    - cmake --build conda-build --parallel "$CPU_COUNT" --target install
  # The tools find their parts, and LLVM's, relative to themselves.
  prefix_detection:
    ignore_binary_files: true

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake
    - ninja
    - python
  host:
    - llvmdev ${{ llvm }}.*
    - clangxx ${{ llvm }}.*
    - cli11
    - elfutils
    - fmt
    - libseccomp
    - libxml2-devel
    - nlohmann_json
    - utfcpp
    - zlib
  run:
    - clangxx ${{ llvm }}.*
    - llvm-tools ${{ llvm }}.*
    - libseccomp

tests:
  - script:
      - overthrow-cc -g "$PREFIX/share/doc/overthrow/docs/examples/list.c" -o list
      - overthrow sweep -- ./list < /dev/null > report || test $? = 1
      - grep 'the block allocated in make_rows' report

about:
  summary: Finds the bugs on the out-of-memory paths of C and C++ programs
