// The wrappers of other C libraries and versions, which need not be installed.
// RUN: %front-end -g %s | %instrument | FileCheck %s --implicit-check-not='@ot.site{{.*}} ='

#define WRAPPER __inline __attribute__((always_inline))

char *strdup(const char *);
char *realStrdup(const char *) __asm__("strdup");
extern WRAPPER __attribute__((gnu_inline)) char *strdup(const char *Text) {
  return Text ? realStrdup(Text) : 0;
}

char *realRealpath(const char *, char *) __asm__("realpath");
static WRAPPER __attribute__((overloadable)) char *
realpath(const char *Path,
         char *const Resolved __attribute__((pass_object_size(1)))) {
  return realRealpath(Path, Resolved);
}

void user(char **Out) {
  // CHECK: @ot.site = {{.*}}styles.c:[[#@LINE+1]]:12\09user
  Out[0] = strdup(Out[0]);
  // CHECK: @ot.site.{{[0-9]+}} = {{.*}}styles.c:[[#@LINE+1]]:12\09user
  Out[1] = realpath(".", 0);
}

// CHECK: call {{.*}} @__ot_strdup(
// CHECK: call {{.*}} @__ot_realpath(
