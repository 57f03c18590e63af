#!/usr/bin/env bash
# compare-failures.sh SOURCE [FLAGS...]: makes each function of fallible.def fail
# for real and by a plan, and compares what the program sees.
set -euo pipefail
source=$1
shift
overthrow-cc -O0 -w -pthread "$@" "$(dirname "$0")/failures.c" -o failures
# Root is not held to the limit that would fail fork.
names=$(sed -n 's/^OT_FALLIBLE([A-Za-z0-9]*, "\([^"]*\)".*/\1/p' \
  "$source/include/overthrow/fallible.def" | grep -vx fork)
status=0
for name in $names getline; do
  ./failures "$name" real 3>expected >/dev/null
  overthrow run --fail "$name" -- sh -c "./failures $name planned 3>planned" >log 2>&1 </dev/null
  if [[ ! -s expected ]] || ! diff expected planned; then
    echo "$name differs"
    status=1
  fi
done
exit $status
