// RUN: %cxx --ot-modules=alloc,vtable --ot-vcall-trace --ot-vtable-diag -O2 \
// RUN:   %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK-DAG: a virtual call on a null object (static type Task)
// CHECK-DAG: use-after-free: a virtual call on a freed object (static type Task)
// CHECK: . 2 findings.

#include <new>

struct Task {
  virtual int run() { return 0; }
  virtual ~Task() = default;
};

static int unchecked() {
  Task *task = new (std::nothrow) Task;
  int result = task->run();
  delete task;
  return result;
}

static int replaced() {
  Task *task = new (std::nothrow) Task;
  if (!task)
    return 1;
  try {
    delete task;
    task = new Task;
  } catch (const std::bad_alloc &) {
  }
  delete task;
  return 0;
}

int main() { return unchecked() + replaced(); }
