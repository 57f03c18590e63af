// Every form of operator new fails, calls the new-handler, and is accounted for.
// RUN: for abi in %{abis}; do %cxx "$abi" -std=c++17 -fsized-deallocation %s -o %t.exe && \
// RUN:   env OVERTHROWER_STRATEGY=pulse OVERTHROWER_DELAY=0 OVERTHROWER_DURATION=11 wine %t.exe 2>&1 | FileCheck %s && \
// RUN:   %cxx "$abi" %{source}/test/runtime/replaced-operators.cpp -o %t.exe && \
// RUN:   env OVERTHROWER_STRATEGY=pulse OVERTHROWER_DELAY=2 OVERTHROWER_DURATION=1 wine %t.exe || exit 1; done
// CHECK: 1 block was not freed
// CHECK-NEXT: 28 bytes {{.*}} operator new[] in main {{.*}}operators.cpp
// CHECK-NEXT: 8 failed, 3 calls of the handler, 1 kept
#include <cstdio>
#include <new>
#include <overthrower.h>

template <typename Work> static int throws(Work Try) {
  try {
    Try();
  } catch (const std::bad_alloc &Error) {
    return Error.what()[0] != '\0';
  }
  return 0;
}

template <typename... Aligned> static int countFailures(Aligned... To) {
  return throws([=] { return operator new(8, To...); }) +
         throws([=] { return operator new[](8, To...); }) +
         !operator new(8, To..., std::nothrow) +
         !operator new[](8, To..., std::nothrow);
}

template <typename... Aligned> static void useEachDelete(Aligned... To) {
  operator delete(operator new(8, To...), To...);
  operator delete(operator new(8, To...), 8, To...);
  operator delete(operator new(8, To..., std::nothrow), To..., std::nothrow);
  operator delete[](operator new[](8, To...), To...);
  operator delete[](operator new[](8, To...), 8, To...);
  operator delete[](operator new[](8, To..., std::nothrow), To...,
                    std::nothrow);
}

int main() {
  static int Handled;
  activateOverthrower();
  int Failed = countFailures() + countFailures(std::align_val_t{64});
  std::set_new_handler([] { ++Handled; });
  useEachDelete();
  useEachDelete(std::align_val_t{64});
  int *volatile Kept = new int[7];
  fprintf(stderr, "%d failed, %d calls of the handler, %u kept\n", Failed,
          Handled, deactivateOverthrower());
  return !Kept;
}
