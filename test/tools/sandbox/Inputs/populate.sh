#!/bin/sh
# populate.sh FOLDER: makes the files that meddler.c works on.
set -e
rm -rf "$1"
mkdir -p "$1/home/folder/inner" "$1/elsewhere" "$1/tmp"
cd "$1/home"
for name in log mapped moved mode twin cache folder/inner/deep ../elsewhere/far; do
  echo "old $name" > "$name"
done
ln twin other-twin
ln -s cache link
