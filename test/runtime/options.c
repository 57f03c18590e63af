// RUN: %cc %s -o %t

// The help comes from Options.def, so this holds the manual to that table.
// RUN: env OT_OPTIONS=help=1 %t 2> %t.help
// RUN: sed -nE 's/^\| `([a-z_]+)` \| ([0-9]+) \| [0-9]+ to [0-9]+ \| (.*) \|$/\1=\2: \3/p' %{source}/docs/reference/runtime.md > %t.manual
// RUN: sed -nE 's/^\| `([a-z_]+)` \| none \| text \| (.*) \|$/\1=: \2/p' %{source}/docs/reference/runtime.md | tr -d '`' | cat %t.manual - | diff - %t.help
// RUN: %clang -E -P -x c '-DOT_OPTION(M,Name,D,Least,Most,H)=Name Least Most' %{source}/runtime/options/Options.def | tr -d '"' | grep . > %t.ranges
// RUN: sed -nE 's/^\| `([a-z_]+)` \| [0-9]+ \| ([0-9]+) to ([0-9]+) .*/\1 \2 \3/p' %{source}/docs/reference/runtime.md | diff - %t.ranges

// RUN: env OT_OPTIONS=colour=1:leaks=0,stack_depth=0 %t 2>&1 | FileCheck %s --implicit-check-not=leaks
// CHECK: ignoring 'colour=1' in OT_OPTIONS: there is no such option
// CHECK: ignoring 'stack_depth=0' in OT_OPTIONS: it takes a number from 1 to 256

int main(void) { return 0; }
