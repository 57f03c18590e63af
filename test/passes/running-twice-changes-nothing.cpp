// RUN: %front-end -O2 -g -D_FORTIFY_SOURCE=2 %s | %instrument | %opt -S > %t.once
// RUN: %instrument < %t.once > %t.twice
// RUN: diff %t.once %t.twice
// RUN: FileCheck %s < %t.twice

#include <stdio.h>
#include <stdlib.h>

struct Guard {
  ~Guard();
};

// CHECK: @ot.flows =
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: invoke {{.*}} @__ot_new(
// CHECK: call void @__ot_watch(
// CHECK: call {{.*}} @__ot_vasprintf_chk(
// CHECK: call void @__ot_exit(
void everything(void *(*Allocate)(size_t), va_list Arguments) {
  Guard Cleanup;
  char *Text = static_cast<char *>(Allocate(1));
  delete new int;
  fclose(stdin);
  exit(vasprintf(&Text, "%d", Arguments));
}
