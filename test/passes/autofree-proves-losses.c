// RUN: %emit-ir -g -w -fplugin=%plugin -mllvm -ot-autofree %s | FileCheck %s --implicit-check-not="call {{.*}}_{{lost|unreachable}}("
// RUN: %emit-ir -g -w -fplugin=%plugin -mllvm -ot-autofree -O2 %s | FileCheck %s --check-prefix=OPTIMIZED
// RUN: %emit-ir -g -w %s | not grep -e _lost -e _unreachable

// OPTIMIZED: call {{.*}} @__ot_malloc_unreachable(i64 1,
// OPTIMIZED: @written(
// OPTIMIZED: call {{.*}} @__ot_free_lost(

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *Global;
jmp_buf Jump;
void take(void *);

// CHECK-LABEL: @unused(
// CHECK: call {{.*}} @__ot_malloc_unreachable(i64 1,
void unused(void) { malloc(1); }

// CHECK-LABEL: @onlyCopied(
// CHECK: call {{.*}} @__ot_strdup_unreachable(
void onlyCopied(const char *Text) { char *P = strdup(Text), *Q = P + 1; }

// CHECK-LABEL: @written(
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: call void @__ot_free_lost(
// CHECK: ret i32
int written(void) {
  char *P = malloc(8);
  P[0] = 1;
  return 0;
}

// CHECK-LABEL: @eachTurn(
// CHECK: call void @__ot_free_lost(
// CHECK: call {{.*}} @__ot_malloc(
// CHECK: call void @__ot_free_lost(
void eachTurn(int Turns) {
  while (Turns--) {
    char *P = malloc(8);
    if (P)
      memset(P, 0, 8);
  }
}

// Nothing is released from here on.
// CHECK-LABEL: @returned(
void *returned(void) { return malloc(1); }
void freed(void) {
  char *P = malloc(1), *Q = P;
  free(Q);
}
void passed(void) { take(malloc(1)); }
void stored(void) { Global = malloc(1); }
void storedInBlock(char **Out) { *Out = malloc(1); }
void variableEscapes(void) {
  char *P = malloc(1);
  take(&P);
}
void merged(int Which) {
  char *P = Which ? malloc(1) : Global;
  *P = 1;
}
void castToInteger(void) { uintptr_t Word = (uintptr_t)malloc(1); }
void punned(void) {
  char *P = malloc(1);
  take((void *)*(uintptr_t *)&P);
}
void reallocated(void) { realloc(Global, 2); }
void lastTurnIsRead(int Turns) {
  char *P = 0;
  while (Turns--) {
    char *Last = P;
    P = malloc(1);
    *P = Last ? *Last : 0;
  }
}
void jumps(void) {
  setjmp(Jump);
  char *P = malloc(1);
  *P = 1;
}
