// RUN: %front-end -fno-builtin %s | %instrument > %t.ll
// RUN: FileCheck %s --implicit-check-not='call {{.*}} @__ot_' < %t.ll

typedef __SIZE_TYPE__ size_t;

static char *strdup(const char *Text) { return (char *)Text; }
int getline(char *Line, int Limit);
void *malloc(size_t Size) { return (void *)Size; }
void free(void *Block) __attribute__((alias("release")));
void release(void *Block) { (void)Block; }
int valloc;

// CHECK-LABEL: define {{.*}} @direct(
void direct(char *Text) {
  // CHECK: call {{.*}} @strdup(
  strdup(Text);
  // CHECK: call i32 @getline(
  getline(Text, 1);
  // CHECK: call {{.*}} @malloc(
  // CHECK: call void @free(
  free(malloc(1));
}

// CHECK-LABEL: define {{.*}} @indirect(
// CHECK-NOT: icmp
// CHECK: ret
void *indirect(void *(*Allocate)(size_t)) { return Allocate(1); }
