// The header suits old standards, and needs nothing to link with.
// RUN: sed '/^\/\//d' %s > %t.c
// RUN: %clang -std=c89 -pedantic -Wall -Wextra -Werror -I%{build}/include %t.c -o %t && %t | grep 'ran without'
// RUN: for standard in c++11 c++20; do \
// RUN:   %clangxx -std=$standard -O2 -pedantic -Wall -Wextra -Werror -I%{build}/include -x c++ %s -o %t && %t | grep 'ran without' || exit 1; \
// RUN: done
// RUN: %cc -std=c89 -pedantic -Wall -Wextra -Werror -I%{build}/include %t.c -o %t && %t | grep 'ran with the runtime'

#include <overthrow/scope.h>
#include <stdio.h>

int main(void) {
  OT_BEGIN_TEST("macros");
  OT_END_TEST(1);
#ifdef __cplusplus
  overthrow::TestScope scope("class");
  scope.fail();
#endif
  puts(ot_begin_test ? "ran with the runtime" : "ran without");
  return 0;
}
