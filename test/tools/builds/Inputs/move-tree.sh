# shellcheck shell=bash
# source move-tree.sh CMAKE BUILD: installs below the current folder, moves the
# tree to a path with a space, which `tree` then names, and puts it on PATH.
"$1" --install "$2" --prefix "$PWD/first" >/dev/null
tree="$PWD/moved tree"
mv first "$tree"
PATH=$tree/bin:$PATH
