# shellcheck shell=bash disable=SC2154 # tools/dev sets the variables.
# Cross-compiles overthrow.exe, into windows/tool/bin in the build folder.

mingw=x86_64-w64-mingw32

# Debian has no libxml2 for Windows. Later builds than these also need ICU.
fetch_libxml2() {
  [[ ! -e $1/Library/bin/libxml2.dll ]] || return 0
  have micromamba || die "micromamba is missing, and must fetch conda-forge's libxml2 for Windows"
  micromamba create --yes --quiet --override-channels --channel conda-forge --platform win-64 \
    --prefix "$1" --no-deps libxml2=2.13 libiconv libzlib
}

configure_for_windows() {
  local libraries=$build_dir/windows/libraries folder=$build_dir/windows/tool
  install_packages tools windows
  fetch_libxml2 "$libraries"
  # MinGW's other compiler has no std::thread.
  build_dir=$folder configure -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=$mingw-gcc-posix -DCMAKE_CXX_COMPILER=$mingw-g++-posix \
    -DCMAKE_RC_COMPILER=$mingw-windres -DCMAKE_PREFIX_PATH="$libraries/Library" \
    -DCMAKE_CXX_FLAGS="-isystem $libraries/Library/include" -DCMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES=OFF \
    -DOVERTHROW_LLVM_VERSION="$(llvm_bound PREFERRED)" "$@"
}

build_for_windows() {
  local folder=$build_dir/windows/tool
  configure_for_windows "$@"
  cmake --build "$folder" --parallel "$jobs"
  cp "$build_dir"/windows/libraries/Library/bin/{libxml2,iconv,charset,zlib}.dll "$folder/bin"
  echo "overthrow.exe and its libraries are in $folder/bin."
}
