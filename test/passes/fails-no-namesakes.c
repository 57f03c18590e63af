// RUN: %front-end -w -fno-builtin %s | %instrument | FileCheck %s --implicit-check-not=__ot_intercept

static int dup(int Value) { return Value; }
int fsync(int Value) { return Value; }
int read(int);
void *bind(int, void *, int);
int listen(void *, int);
int fork(void) __attribute__((returns_twice));
int unlink(const char *);

// CHECK: define {{.*}} @user(
int user(const char *Path) {
  dup(1), fsync(1), read(1), bind(1, 0, 1), listen(&Path, 1), fork();
  __attribute__((musttail)) return unlink(Path);
}
