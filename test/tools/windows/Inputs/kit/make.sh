#!/bin/bash
# make.sh CLANG HEADERS.rsp FOLDER: makes what stands in for Microsoft's headers and
# libraries, over Wine's ucrtbase.dll and vcruntime140.dll. @FOLDER/flags selects it.
set -euo pipefail
clang=$1 headers=$2 folder=$3
here=$(dirname "$(realpath "$0")")
llvm=$(dirname "$(realpath "$clang")")
rm -rf "$folder" && mkdir -p "$folder" && cd "$folder"

{
  printf '"%s"\n' --target=x86_64-pc-windows-msvc --start-no-unused-arguments \
    -fno-threadsafe-statics "-L$folder" "-isystem$here/include"
  cat "$headers"
  echo --end-no-unused-arguments
} >flags

borrow() {
  cp "$("$clang" --target=x86_64-w64-windows-gnu "-print-file-name=lib$1.a")" "$2.lib"
}
borrow ucrtbase ucrt
borrow moldname oldnames
for name in kernel32 user32 gdi32 winspool shell32 ole32 oleaut32 uuid comdlg32 advapi32 \
  winpthread mingwex gcc; do
  borrow $name $name
done
# With DWARF in a program, the symbolizer would not look for its PDB.
x86_64-w64-mingw32-strip --strip-debug ucrt.lib winpthread.lib mingwex.lib gcc.lib
# MinGW's import library has the functions of these itself.
"$llvm/llvm-ar" rc legacy_stdio_definitions.lib
"$llvm/llvm-ar" rc m.lib

printf '%s\n' 'LIBRARY vcruntime140.dll' EXPORTS _CxxThrowException __CxxFrameHandler3 \
  __std_terminate __std_exception_copy __std_exception_destroy __RTDynamicCast \
  __unDName _purecall >vcruntime.def
"$llvm/llvm-dlltool" -m i386:x86-64 -d vcruntime.def -l vcruntime.lib

"$clang" @flags -std=c++17 -O1 -c "$here"/*.cpp
"$llvm/llvm-ar" rc msvcrt.lib ./*.o
