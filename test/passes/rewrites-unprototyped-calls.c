// RUN: %front-end -std=gnu89 -fno-builtin -w %s | %instrument | FileCheck %s

char *malloc();
char *realloc();
int free();
int getline();
char *strdup(const char *);
void *renamed(unsigned long) __asm__("valloc");

void old(char **Out) {
  // CHECK: call {{.*}} @__ot_malloc(i64 10,
  Out[0] = malloc(10);
  // CHECK: call {{.*}} @__ot_realloc({{.*}} null, i64 20,
  Out[1] = realloc(0, 20);
  // CHECK: call void @__ot_free(
  free(Out[0]);
  // CHECK: call {{.*}} @__ot_strdup(
  Out[2] = (char *)((int *(*)(int *))strdup)((int *)Out[1]);
  // CHECK: call {{.*}} @__ot_valloc(i64 30,
  Out[3] = renamed(30);
  // These arguments are not those of libc's getline.
  // CHECK: call {{.*}} @getline
  getline(Out[1], 20);
}
