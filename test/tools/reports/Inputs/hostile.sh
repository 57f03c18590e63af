#!/bin/sh
# Sweeps a program whose path, source and output are full of markup, in a work
# tree with a build folder. Leaves report.json there.
set -eu
git init -q .
mkdir -p 'sou rce' build
cat > 'sou rce/ä%<b>,.c' <<'END'
#include <assert.h>
#include <stdlib.h>
int main(void) {
  void *First = malloc(1); // </script><img src=x onerror="document.title='run'">
  assert(First && "]]></failure>\n::error::{0}<img src=x>");
  void *Second = malloc(2);
  if (!Second)
    return 1;
  free(First);
  free(Second);
  return 0;
}
END
printf 'void *unused(void) { return malloc(3); } // \377\001\n' >> 'sou rce/ä%<b>,.c'
cd build
overthrow-cc -w -g ../sou*/*.c -o program
overthrow sweep --json report.json -- ./program </dev/null || test $? = 1
