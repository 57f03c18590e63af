// A stand-in for the runtime. It prints each question, and answers as the test
// has set it to.
#include "overthrow/runtime_abi.h"

#include <stdio.h>
#include <string.h>

const char OT_ABI_SYMBOL = 0;
const char OT_CXX_SYMBOL = 0;
char __ot_watching = 1;

int Fails = 1;
long Given = -1;
long Lowered;

void __ot_watch(int Call, intptr_t Argument, intptr_t Result, ot_site Site) {
  puts("watched");
}

int __ot_intercept(int Row, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site) {
  static const char *const Names[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream) Name,
#include "overthrow/fallible.def"
  };
  printf("%s%s %s", Row == -1 ? "named " : "", Row == -1 ? Name : Names[Row],
         Types);
  for (int I = 0; Types[I + 1]; ++I) {
    double Number;
    memcpy(&Number, &Words[I], sizeof Number);
    if (Types[I + 1] == 'd')
      printf(" %g", Number);
    else if (Types[I + 1] == 'p')
      printf(Words[I] ? " ptr" : " null");
    else
      printf(" %ld", (long)Words[I]);
  }
  printf(" at %s\n", strrchr(Site, '/') + 1);
  if (Lowered)
    Words[2] = Lowered;
  *Result = Given;
  return Fails;
}
