// A link cannot redirect a call from the harness's own file, so the program says so.
// RUN: %cc -c %s -o %t.o && %cc --ot-fuzz %t.o -o %t
// RUN: %t 2>&1 | grep 'compile that file with --ot-fuzz'
// RUN: %cc --ot-fuzz %s -o %t && %t 2>&1 | not grep 'compile that file'
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) { return 0; }

int main(void) { return LLVMFuzzerTestOneInput((const uint8_t *)"", 0); }
