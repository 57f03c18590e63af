// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 %s -o chains && exec < /dev/null

// The bug needs the first two sizes to fail, and the third call to succeed.
// RUN: for engine in fork rerun; do %exits 1 %overthrow sweep --engine $engine --json $engine.json -- ./chains fallback | FileCheck %s || exit 1; done
// CHECK: leak: 30 bytes in 1 block
// CHECK-NEXT: when malloc(10) fails in fallback
// CHECK: and then malloc(20) fails in fallback
// CHECK-NOT: fails in
// CHECK: replay: {{.*}} --point {{[-0-9a-f]+}}+{{[-0-9a-f]+}} --
// CHECK: Only error paths reach 2 sites
// CHECK: . 1 finding.
// RUN: %overthrow sweep --depth 1 -- ./chains fallback | grep 'No findings'
// RUN: %exits 2 %overthrow sweep --depth 0 -- ./chains fallback 2>&1 | grep -- --depth

// RUN: %overthrow merge fork.json --sarif out.sarif --html out.html > merged || FileCheck %s --input-file merged
// RUN: for page in out.sarif out.html; do grep -q 'when malloc(10) fails' $page && grep -q 'and then malloc(20) fails' $page || exit 1; done
// RUN: %python -c "import json; f = json.load(open('fork.json'))['findings'][0]; assert f['chain'] == 2 and [c['size'] for c in f['injected']] == [10, 20]; print(f['replay'])" > replay.sh
// RUN: PATH=%{build}/bin:$PATH %exits 1 sh replay.sh 2>&1 | grep '^leak: 30 bytes'

// RUN: for part in 1 2 3; do %overthrow sweep --shard $part/3 --json shard-$part.json -- ./chains fallback > /dev/null || test $? = 1; done
// RUN: %exits 1 %overthrow merge shard-*.json | FileCheck %s
// RUN: %overthrow sweep --skip function:fallback --json part.json -- ./chains fallback
// RUN: %exits 1 %overthrow sweep --resume part.json --json part.json -- ./chains fallback | FileCheck %s
// RUN: %exits 1 %overthrow sweep --resume part.json -- ./chains fallback | FileCheck %s

// RUN: %exits 1 %overthrow sweep --calls alloc,write -- ./chains mixed | FileCheck %s --check-prefix=MIXED
// MIXED: when write {{.*}} in mixed
// MIXED: and then malloc(40) fails in mixed
// MIXED: . 1 finding.

// RUN: %overthrow sweep -- ./chains mixed | grep 'No findings'
// RUN: for when in call=1 in=mixed; do %exits 1 %overthrow sweep --fail write,$when,errno=ENOSPC -- ./chains mixed > planned && FileCheck %s --check-prefix=PLAN < planned || exit 1; done
// RUN: sed -n 's/^ *replay: //p' planned > replay.sh && PATH=%{build}/bin:$PATH %exits 1 sh replay.sh 2>&1 | grep '^crash'
// RUN: echo '<plan><trigger id="first" class="CallCountTrigger"><args><callcount>1</callcount></args></trigger><function name="write" retval="-1" errno="ENOSPC"><triggerx ref="first"/></function></plan>' > full.xml
// RUN: %exits 1 %overthrow sweep --plan full.xml -- ./chains mixed | FileCheck %s --check-prefix=PLAN
// PLAN: when malloc(40) fails in mixed
// PLAN-NOT: and then
// PLAN: . 1 finding.

// A long error path is forked along.
// RUN: %overthrow sweep --points all --failures once -- ./chains long | FileCheck %s --check-prefix=LONG
// LONG: Chains of failures add 40 points
// LONG: The fork engine ran 40 trials
// LONG: No findings

// Each failure leads to a context that is new.
// RUN: %overthrow sweep --failures once -- ./chains ladder | grep ' 4 points tried'
// RUN: %overthrow sweep --failures once --depth 5 -- ./chains ladder | grep ' 6 points tried'

// RUN: %exits 1 %overthrow sweep --timeout 0.3 -- ./chains retry > hung && grep '\. 1 finding\.' hung && grep '^hang' hung

// A bug that one failure shows is not reported with two.
// RUN: %exits 1 %overthrow sweep -- ./chains shortest | FileCheck %s --check-prefix=SHORTEST --implicit-check-not='and then'
// SHORTEST: . 1 finding.

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fallback(void) {
  void *Block = malloc(10);
  if (!Block && !(Block = malloc(20)))
    return malloc(30) == NULL;
  free(Block);
  return 0;
}

static int mixed(void) {
  int File = open("/dev/null", O_WRONLY);
  int Failed = write(File, "a", 1) != 1;
  if (Failed) {
    volatile char *Message = malloc(40);
    *Message = 0;
    free((char *)Message);
  }
  close(File);
  return Failed;
}

static int works(void) {
  void *Block = malloc(1);
  free(Block);
  return Block != NULL;
}

static int ladder(void) {
  return !(works() || works() || works() || works() || works() || works() ||
           works());
}

static int longPath(void) {
  if (works())
    return 0;
  for (volatile int Left = 40; Left && works(); --Left) {
  }
  return 1;
}

static int retry(void) {
  if (works())
    return 0;
  while (!works()) {
  }
  return 0;
}

static void unchecked(void) {
  volatile char *Text = malloc(1);
  *Text = 0;
  free((char *)Text);
}

static int shortest(void) {
  if (!works())
    unchecked();
  unchecked();
  return 0;
}

int main(int Count, char **Words) {
  static const struct {
    const char *Name;
    int (*Run)(void);
  } Ways[] = {{"fallback", fallback}, {"mixed", mixed}, {"ladder", ladder},
              {"long", longPath},     {"retry", retry}, {"shortest", shortest}};
  if (!works())
    return 1;
  for (unsigned I = 0; I != sizeof Ways / sizeof *Ways; ++I)
    if (!strcmp(Words[Count - 1], Ways[I].Name))
      return Ways[I].Run();
  return 2;
}
