// RUN: %front-end -g %s | %instrument | FileCheck %s
// RUN: %emit-ir -O2 %s | FileCheck %s --check-prefix=INLINED

#include <fcntl.h>
#include <mutex>
#include <unistd.h>

struct Guard {
  ~Guard();
};

// CHECK-LABEL: define {{.*}} @reopen(
// CHECK: load atomic i8, {{.*}} @__ot_watching monotonic
// CHECK: br i1 {{.*}} !prof
// CHECK: call void @__ot_watch({{.*}}, i64 0, {{.*}}) [[HOOK:#[0-9]+]], !dbg [[CLOSE:![0-9]+]]
// CHECK: invoke i32 @close({{.*}})
// CHECK-NEXT: to label {{.*}} !dbg [[CLOSE]]
// CHECK: [[OPENED:%[0-9a-z]+]] = invoke i32 {{.*}} @open(
// CHECK: [[RESULT:%[0-9]+]] = sext i32 [[OPENED]] to i64
// CHECK-NEXT: call void @__ot_watch(i32 0, i64 0, i64 [[RESULT]],
// CHECK: attributes [[HOOK]] = { nomerge nounwind }
extern "C" int reopen(int Old) {
  Guard Cleanup;
  close(Old);
  return open("name", O_RDONLY);
}

// INLINED-LABEL: define {{.*}} @locked(
// INLINED: call {{.*}} @pthread_mutex_lock(
// INLINED-COUNT-2: call void @__ot_watch(
// INLINED: call {{.*}} @pthread_mutex_unlock(
extern "C" void locked(std::mutex &Mutex) {
  std::lock_guard<std::mutex> Lock(Mutex);
}
