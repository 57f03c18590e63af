#include "overthrow/runtime_abi.h"

#include <stdio.h>

const char OT_ABI_SYMBOL = 0;
char __ot_watching;

void __ot_watch(int Call, intptr_t Argument, intptr_t Result, ot_site Site) {
  static const char *const Names[] = {
#define OT_WATCH(Id, Name, Effect, Types) Name,
#include "overthrow/watched.def"
  };
  printf("%s %ld %ld %s\n", Names[Call], (long)Argument, (long)Result, Site);
}

int __ot_intercept(int Row, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site) {
  return 0;
}
