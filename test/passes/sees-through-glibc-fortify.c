// RUN: %emit-ir -g -O2 -D_FORTIFY_SOURCE=2 %s | FileCheck %s --implicit-check-not=.h:
// RUN: %emit-ir -g -O2 -D_FORTIFY_SOURCE=3 %s | FileCheck %s --implicit-check-not=.h:

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

void text(char **Out, size_t *Room, va_list Arguments) {
  // CHECK: fortify.c:[[#@LINE+1]]:12\09text
  Out[0] = realpath(".", NULL);
  // CHECK: fortify.c:[[#@LINE+1]]:9\09text
  (void)asprintf(Out, "%d", 1);
  // CHECK: fortify.c:[[#@LINE+1]]:9\09text
  (void)vasprintf(Out, "%d", Arguments);
  // CHECK: fortify.c:[[#@LINE+1]]:9\09text
  (void)getline(Out, Room, stdin);
}

// CHECK: call {{.*}} @__ot_realpath(
// CHECK: call {{.*}} @__ot_asprintf_chk(
// CHECK: call {{.*}} @__ot_vasprintf_chk(
// CHECK: call {{.*}} @__ot_getline(
