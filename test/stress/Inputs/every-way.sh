#!/usr/bin/env bash
# every-way.sh PROGRAM COMPILER ARGUMENT...: builds a stress program with and
# without --ot-bounds, and runs it plain, activated, supervised and swept.
#
# The program is correct, unless it has the argument "bug": then it loses the
# 77 bytes of allocateTwice when a later allocation fails.
set -euxo pipefail
program=$1
shift
exec < /dev/null

for check in "" --ot-bounds; do
  "$@" -O1 -pthread ${check:+"$check"} -o "$program"
  "$program"
  OVERTHROWER_STRATEGY=none "$program" activate
  overthrow run --strategy none -- "$program"
  overthrow run --strategy random --seed 1 --duty-cycle 3 -- "$program"
  read -ra options <<< "${SWEEP_OPTIONS-}"
  overthrow sweep "${options[@]}" -- "$program"
  status=0
  overthrow sweep "${options[@]}" -- "$program" bug > "$program.out" || status=$?
  cat "$program.out"
  [[ $status == 1 ]]
  grep -F 'leak: 77 bytes in 1 block' "$program.out"
  grep -F '1 finding' "$program.out"
done
