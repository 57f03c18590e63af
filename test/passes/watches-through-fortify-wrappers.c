// The style of glibc 2.40, which need not be installed.
// RUN: %front-end -g %s | %instrument | FileCheck %s --implicit-check-not='@ot.site{{.*}} ='

int __open_2(const char *, int);
static __inline __attribute__((always_inline, overloadable)) int
open(const char *const Path __attribute__((pass_object_size(1))), int Flags) {
  return __open_2(Path, Flags);
}

int user(const char *Path, int Flags) {
  // CHECK-COUNT-2: @ot.site{{[.0-9]*}} = {{.*}}wrappers.c:[[#@LINE+1]]:10\09user
  return open(Path, Flags);
}

// CHECK: call i32 @__ot_intercept(i32 0,
// CHECK: call i32 @__open_2(
// CHECK: call void @__ot_watch(i32 0,
