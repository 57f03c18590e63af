// Sites have lines at every debug level, and the user's level stays as it is.
//
// RUN: %cc -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,TABLES
// RUN: %cc -g -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: %cc -g -g0 -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,NONE
// RUN: %cc -gsplit-dwarf -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,NONE
//
// Their remarks stay too.
// RUN: %cc -g0 -O2 -Rpass=inline -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %cc -g0 -O2 -c %s -o %t.o 2>&1 | count 0
// REMARK: remark: 'allocate' inlined into 'make'

#include <stdlib.h>

// CHECK: lines.c:[[@LINE+1]]:38\09allocate
static void *allocate(void) { return malloc(1); }

void *make(void) { return allocate(); }

// TABLES: emissionKind: LineTablesOnly
// FULL: emissionKind: FullDebug
// NONE: emissionKind: NoDebug
