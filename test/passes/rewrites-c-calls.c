// Every C function in the table reaches its hook, whatever the headers call it.
// RUN: %front-end %s | %instrument | FileCheck %s
// RUN: %emit-ir -O0 %s | FileCheck %s
// RUN: %emit-ir -O1 %s | FileCheck %s
// RUN: %emit-ir -O2 -D_FILE_OFFSET_BITS=64 %s | FileCheck %s
// RUN: %emit-ir -O3 -fno-builtin %s | FileCheck %s
// RUN: %emit-ir -O2 -flto %s | FileCheck %s
// RUN: %emit-ir -O2 -flto=thin %s | FileCheck %s

#define _GNU_SOURCE
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

void heap(void **Out) {
  // CHECK: call {{.*}} @__ot_malloc(i64 1, {{.*}}@ot.site
  Out[0] = malloc(1);
  // CHECK: call {{.*}} @__ot_calloc(i64 2, i64 3,
  Out[1] = calloc(2, 3);
  // CHECK: call {{.*}} @__ot_realloc({{.*}}, i64 4,
  Out[2] = realloc(Out[2], 4);
  // CHECK: call {{.*}} @__ot_reallocarray({{.*}}, i64 5, i64 6,
  Out[3] = reallocarray(Out[3], 5, 6);
  // CHECK: call void @__ot_free(
  free(Out[4]);
  // CHECK: call i32 @__ot_posix_memalign({{.*}}, i64 16, i64 7,
  posix_memalign(Out, 16, 7);
  // CHECK: call {{.*}} @__ot_aligned_alloc(i64 32, i64 64,
  Out[5] = aligned_alloc(32, 64);
  // CHECK: call {{.*}} @__ot_memalign(i64 64, i64 8,
  Out[6] = memalign(64, 8);
  // CHECK: call {{.*}} @__ot_valloc(i64 9,
  Out[7] = valloc(9);
}

void text(char **Out, size_t *Room, va_list Arguments) {
  // CHECK: call {{.*}} @__ot_strdup(
  Out[0] = strdup("a");
  // CHECK: call {{.*}} @__ot_strndup({{.*}}, i64 1,
  Out[1] = strndup("ab", 1);
  // CHECK: call {{.*}} @__ot_wcsdup(
  Out[2] = (char *)wcsdup(L"a");
  // CHECK: call {{.*}} @__ot_asprintf({{.*}}@ot.site{{.*}}, i32 noundef 42)
  asprintf(Out, "%d", 42);
  // CHECK: call i32 @__ot_vasprintf(
  vasprintf(Out, "%d", Arguments);
  // CHECK: call i64 @__ot_getline(
  getline(Out, Room, stdin);
  // CHECK: call i64 @__ot_getdelim({{.*}}, i32 59,
  getdelim(Out, Room, ';', stdin);
  // CHECK: call {{.*}} @__ot_realpath(
  Out[3] = realpath(".", NULL);
}

void pages(void **Out) {
  // CHECK: call {{.*}} @__ot_mmap({{.*}} null, i64 10, i32 1, i32 2, i32 3, i64 4096,
  Out[0] = mmap(NULL, 10, 1, 2, 3, 4096);
  // CHECK: call {{.*}} @__ot_mremap({{.*}}, i64 10, i64 20, i32 3, {{.*}}@ot.site{{.*}} null)
  Out[1] = mremap(Out[0], 10, 20, 3, NULL);
  // CHECK: call i32 @__ot_munmap({{.*}}, i64 20,
  munmap(Out[1], 20);
  // CHECK: call {{.*}} @__ot_sbrk(i64 -11,
  Out[2] = sbrk(-11);
  // CHECK: call i32 @__ot_brk(
  brk(Out[2]);
}

// CHECK: call void @__ot_exit(i32 1,
void leave(void) { exit(1); }
// CHECK: call void @__ot_exit_now(i32 2,
void leavePosix(void) { _exit(2); }
// CHECK: call void @__ot_exit_now(i32 3,
void leaveStandard(void) { _Exit(3); }
