#!/usr/bin/env bash
# macos.sh BIN_DIR WORK_DIR: builds the runtime and the supervisor for macOS on
# AArch64, and links programs with each. None of them is run.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
source_dir=$here/../..
PATH=$(realpath "$1"):$PATH
zig=$(command -v "${ZIG:-zig}") || {
  echo "there is no zig; install conda-forge's, and put it on PATH or in ZIG" >&2
  exit 2
}
mkdir -p "$2"
cd "$2"
llvm=$(dirname "$(realpath "$(overthrow config --clang)")")
for tool in cc c++; do
  printf '#!/bin/sh\nexec "%s" %s -target aarch64-macos "$@"\n' "$zig" "$tool" >"zig-$tool"
  chmod +x "zig-$tool"
done

cmake -S "$source_dir" -B runtime -G Ninja -DOVERTHROW_RUNTIME_ONLY=ON \
  -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_OSX_SYSROOT=/ -DCMAKE_{C,CXX}_COMPILER_WORKS=ON \
  -DCMAKE_C_COMPILER="$PWD/zig-cc" -DCMAKE_CXX_COMPILER="$PWD/zig-c++" \
  -DCMAKE_AR="$llvm/llvm-ar" -DCMAKE_RANLIB="$llvm/llvm-ranlib" \
  -DCMAKE_INSTALL_NAME_TOOL="$llvm/llvm-install-name-tool"
cmake --build runtime -- -k 0
headers=$("$zig" env | sed -n 's/.*lib_dir"\? *[:=] *"\(.*\)".*/\1/p')/libc/include/any-macos-any
archives=runtime/lib/overthrow/aarch64-macos
for language in c c++; do
  for name in api library; do
    overthrow-cc --target=arm64-apple-macos13 -nostdlibinc -isystem "$headers" \
      -x "$language" -c "$here/Inputs/macos/$name.c" -o "$name.o"
  done
  link=./zig-${language/%c/cc}
  "$link" -shared library.o "$archives/liboverthrow_shim.a" -o "library-$language.dylib"
  "$link" api.o "$archives/liboverthrow.a" -o "api-$language"
  # The loader gives the library the program's table only if both export it so.
  for image in "api-$language" "library-$language.dylib"; do
    "$llvm/llvm-objdump" --macho --exports-trie "$image" >exports.txt
    grep -q '___ot_hooks \[weak_def\]' exports.txt || {
      echo "$image does not export a weak __ot_hooks" >&2
      exit 1
    }
  done
done

tool=$source_dir/tools/overthrow
mkdir -p include
rm -f tool-*.o
ln -sfn "$(pkg-config --variable=includedir fmt)/fmt" include/fmt
for file in "$here/Inputs/macos/supervise.cpp" "$tool"/{supervisor,support,governor}/{,darwin/}*.cpp \
  "$tool"/trial/{Channel,Forking,PointName,Runner}.cpp "$tool"/records/*.cpp \
  "$tool"/sweep/Workspace.cpp; do
  [[ $file == */Xml* ]] || printf '%s\0%s\0' "$file" "-otool-$(echo "$file" | cksum | cut -d' ' -f1).o"
done | xargs --null --max-args=2 --max-procs="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ./zig-c++ -c -O0 -std=c++17 \
  -Wno-nullability-completeness -Wno-deprecated-declarations -DFMT_HEADER_ONLY \
  -isystem include -I"$tool" -I"$source_dir/include"
./zig-c++ tool-*.o -o supervise

for program in api-c{,++} library-c{,++}.dylib supervise; do
  "$llvm/llvm-readobj" --file-header "$program" | grep -q 'Mach-O arm64'
  if "$llvm/llvm-nm" -m "$program" | grep 'dynamically looked up'; then
    exit 1
  fi
done
