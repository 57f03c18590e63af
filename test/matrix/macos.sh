#!/usr/bin/env bash
# macos.sh BIN_DIR WORK_DIR: builds the runtime, the tool and the wrappers for
# macOS on AArch64, and links programs with the runtime. None of them is run.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
source_dir=$(realpath "$here/../..")
bin=$(realpath "$1")
llvm=$(dirname "$(realpath "$("$bin/overthrow" config --clang)")")
mkdir -p "$2"
cd "$2"

# from_conda_forge FOLDER OPTION...
from_conda_forge() {
  [[ -d $1/conda-meta ]] && return
  command -v micromamba >/dev/null || {
    echo "there is no micromamba, which fetches zig and the libraries for macOS" >&2
    exit 2
  }
  CONDA_OVERRIDE_OSX=13.0 micromamba create --yes --quiet --override-channels \
    --channel conda-forge --prefix "$PWD/$1" "${@:2}"
}

write_programs() {
  local tool
  for tool in cc c++; do
    printf '#!/bin/sh\nexec "%s" %s -target aarch64-macos "$@"\n' "$zig" "$tool" >"zig-$tool"
  done
  # CMake asks this for the version of macOS, even when it cross-compiles.
  printf '#!/bin/sh\necho 13.0\n' >sw_vers
  chmod +x zig-cc zig-c++ sw_vers
}

# configure FOLDER CMAKE_OPTION...
configure() {
  PATH=$PATH:$PWD cmake -S "$source_dir" -G Ninja -DOVERTHROW_WERROR=ON \
    -DCMAKE_SYSTEM_NAME=Darwin \
    -DCMAKE_OSX_SYSROOT=/ -DCMAKE_{C,CXX}_COMPILER_WORKS=ON \
    -DCMAKE_C_COMPILER="$PWD/zig-cc" -DCMAKE_CXX_COMPILER="$PWD/zig-c++" \
    -DCMAKE_AR="$llvm/llvm-ar" -DCMAKE_RANLIB="$llvm/llvm-ranlib" \
    -DCMAKE_INSTALL_NAME_TOOL="$llvm/llvm-install-name-tool" -B "$@"
}

build_runtime() {
  configure runtime -DOVERTHROW_RUNTIME_ONLY=ON
  cmake --build runtime -- -k 0
  cmake --install runtime --prefix "$bin/.."
}

# The headers of libxml2, CLI11, nlohmann-json and UTF8-CPP are this system's.
# Its LLVM only gives the version, since the plugin is not built.
build_tools() {
  mkdir -p headers
  ln -sfn /usr/include/{CLI,nlohmann,unicode,utf8.h,utf8,libxml2/libxml} headers/
  configure tools -DOVERTHROW_TESTS=OFF -DCMAKE_BUILD_TYPE=None -DCMAKE_SKIP_RPATH=ON \
    -Dutf8cpp_DIR="$(dirname "$(find /usr/lib /usr/share -name utf8cppConfig.cmake -print -quit)")" \
    -DLLVM_DIR="$llvm/../lib/cmake/llvm" -Dfmt_DIR="$PWD/libraries/lib/cmake/fmt" \
    -DCMAKE_CXX_FLAGS="-O0 -g0 -fno-sanitize=undefined -isystem $PWD/headers" \
    -DCMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES=/usr/include \
    -DLIBXML2_INCLUDE_DIR="$PWD/headers" -DLIBXML2_LIBRARY="$(echo "$PWD"/libraries/lib/libxml2.*.dylib)"
  cmake --build tools --target overthrow overthrow_wrapper -- -k 0
  ./zig-c++ -std=c++17 -I"$source_dir"/{tools,include} "$source_dir/tools/wrapper/MainC.cpp" \
    tools/tools/{wrapper,toolchain,support}/*.a libraries/lib/libfmt.dylib -o overthrow-cc
}

# zig has libc++ only for its own links, so the wrapper links the C alone.
link_programs() {
  local libc target=--target=arm64-apple-macos13 name archives=$bin/../lib/overthrow/aarch64-macos
  libc=$("$zig" env | sed -n 's/.*lib_dir"\? *[:=] *"\(.*\)".*/\1/p')/libc
  for name in api library; do
    for language in c c++; do
      "$bin/overthrow-cc" "$target" -nostdlibinc -isystem "$libc/include/any-macos-any" \
        -x "$language" -c "$here/Inputs/macos/$name.c" -o "$name-$language.o"
    done
  done
  "$bin/overthrow-cc" "$target" -fuse-ld=lld -L"$libc/darwin" api-c.o -o api-c
  "$bin/overthrow-cc" "$target" -fuse-ld=lld -L"$libc/darwin" -dynamiclib library-c.o -o library-c.dylib
  ./zig-c++ api-c++.o "$archives/liboverthrow.a" -o api-c++
  ./zig-c++ -shared library-c++.o "$archives/liboverthrow_shim.a" -o library-c++.dylib
}

# holds FILE PATTERN COMMAND...: whether the command prints it for the file.
holds() {
  [[ $("${@:3}" "$1") == *"$2"* ]]
}

fail() {
  echo "$*" >&2
  exit 1
}

check_images() {
  local image
  for image in api-c{,++} library-c{,++}.dylib overthrow-cc tools/bin/overthrow; do
    holds "$image" 'Mach-O arm64' "$llvm/llvm-readobj" --file-header || fail "$image is not for macOS"
    ! holds "$image" 'dynamically looked up' "$llvm/llvm-nm" -m || fail "$image has undefined symbols"
  done
  # The loader gives a library the program's table only if both export it so.
  for image in api-c{,++} library-c{,++}.dylib; do
    holds "$image" '___ot_hooks [weak_def]' "$llvm/llvm-objdump" --macho --exports-trie ||
      fail "$image does not export a weak __ot_hooks"
  done
}

if ! zig=$(command -v "${ZIG:-zig}"); then
  from_conda_forge zig zig
  zig=$PWD/zig/bin/zig
fi
from_conda_forge libraries --platform osx-arm64 --no-deps fmt libxml2-16
write_programs
build_runtime
link_programs
build_tools
check_images
