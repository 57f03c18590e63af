// RUN: for flags in -O0 -O2 '-O2 --ot-shadow-aggressive --ot-trace'; do \
// RUN:   %cxx -std=c++20 $flags %s -o %t && \
// RUN:   %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s || exit 1; \
// RUN: done
// CHECK: leak: 4 bytes in 1 block
// CHECK-NEXT: when operator new({{.*}}) fails in {{.*}}count
// CHECK: . 1 finding.

#include <coroutine>
#include <memory>
#include <string>

struct Task {
  struct promise_type {
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int) { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  using Handle = std::coroutine_handle<promise_type>;

  ~Task() { Own.destroy(); }
  Handle Own;
};

static Task count() {
  auto Kept = std::make_unique<std::string>(50, 'k');
  co_yield 1;
  int *Raw = new int;
  std::string Text(60, 't');
  delete Raw;
  co_yield 2;
}

int main() try {
  Task Counting = count();
  while (!Counting.Own.done())
    Counting.Own.resume();
} catch (const std::bad_alloc &) {
  return 1;
}
