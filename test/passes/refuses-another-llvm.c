// A preloaded LLVMGetVersion makes the host pass for another version.
// RUN: %clang -shared -fPIC %s -o %t.so
// RUN: not env LD_PRELOAD=%t.so %clang -fpass-plugin=%plugin -c %s -o %t.o 2>&1 | FileCheck %s

// CHECK: overthrow: this plugin is for LLVM [[#]], but was loaded into LLVM 99

void getVersion(unsigned *Major) __asm__("LLVMGetVersion");
void getVersion(unsigned *Major) { *Major = 99; }
