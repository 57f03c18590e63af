// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cxx --ot-fuzz -g -fsanitize=fuzzer,address %s -o fuzzer
// RUN: for Each in g l n x; do printf $Each > $Each; done

// An uncaught bad_alloc is no finding, nor is what it leaks; and the fuzzer's
// own operator new never fails.
// RUN: ./fuzzer g
// RUN: ./fuzzer -runs=300 -trace_malloc=1 g 2> log

// A leak on a path that handles the failure is one, though the C++ library made
// the call. The fuzzer has to see it while it has the input.
// RUN: mkdir corpus && cp l corpus
// RUN: not ./fuzzer -runs=0 -exact_artifact_path=leak corpus 2>&1 | FileCheck %s --check-prefix=LEAK
// RUN: cmp l leak
// LEAK: overthrow: note: 1 more block stays allocated after failing allocation 2 of this input: operator new(101)
// LEAK: LeakSanitizer: detected memory leaks
// LEAK: 40 byte(s) leaked in 1 allocation

// RUN: not ./fuzzer n 2>&1 | FileCheck %s --check-prefix=NOEXCEPT
// NOEXCEPT: overthrow: the crash came after failing allocation {{[12]}} of this input: operator new{{.*}} in copyText()
// NOEXCEPT: #{{[0-9]}} promise()

// RUN: not ./fuzzer x 2>&1 | FileCheck %s --check-prefix=EXIT
// EXIT: overthrow: the program exits after failing allocation 1 of this input: malloc(7) in {{.*}}xmalloc
// RUN: OT_OPTIONS=fuzz_skip=xmalloc ./fuzzer x

#include <cstdint>
#include <cstdlib>
#include <string>

static void copyText() {
  char *Buffer = new char[40];
  std::string Text;
  Text.append(100, 'x');
  delete[] Buffer;
}

static void promise() noexcept { copyText(); }

static void *xmalloc(size_t Size) {
  void *Block = malloc(Size);
  if (!Block)
    exit(1);
  return Block;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  switch (Size ? *Data : 0) {
  case 'g':
    copyText();
    break;
  case 'l':
    try {
      copyText();
    } catch (const std::bad_alloc &) {
    }
    break;
  case 'n':
    promise();
    break;
  case 'x':
    free(xmalloc(7));
  }
  return 0;
}
