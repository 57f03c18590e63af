// RUN: %emit-ir -std=c++17 -fsized-deallocation -g -w -fplugin=%plugin -mllvm -ot-autofree --target=x86_64-pc-windows-msvc %s > %t.x64.ll
// RUN: %emit-ir -std=c++17 -fsized-deallocation -g -w -fplugin=%plugin -mllvm -ot-autofree --target=aarch64-pc-windows-msvc %s > %t.arm.ll
// RUN: FileCheck %s < %t.x64.ll
// RUN: FileCheck %s < %t.arm.ll
// RUN: %opt -passes=verify -disable-output %t.x64.ll
// RUN: %opt -passes=verify -disable-output %t.arm.ll

// A call that named no funclet would be missing from the object.
// RUN: %clang -fpass-plugin=%plugin -std=c++17 -fsized-deallocation -g -w -fplugin=%plugin -mllvm -ot-autofree --target=x86_64-pc-windows-msvc -c %s -o %t.obj
// RUN: llvm-objdump -hr %t.obj | FileCheck %s --check-prefix=OBJECT
// RUN: %clang -fpass-plugin=%plugin -std=c++17 -fsized-deallocation -g -w -fplugin=%plugin -mllvm -ot-autofree --target=aarch64-pc-windows-msvc -O2 -c %s -o %t.obj
// RUN: llvm-objdump -hr %t.obj | FileCheck %s --check-prefix=OBJECT
// OBJECT-DAG: ot_sites
// OBJECT-DAG: ot_flows
// OBJECT-DAG: __ot_intercept
// OBJECT-DAG: __ot_watch{{$}}

// CHECK: @__ot_requires_cxx_runtime

using Size = decltype(sizeof 0);
namespace std {
struct nothrow_t {};
enum class align_val_t : Size {};
} // namespace std
using Tag = const std::nothrow_t &;
using Align = std::align_val_t;

#define DECLARE(New, Delete)                                                   \
  void *operator New(Size, Tag) noexcept;                                      \
  void *operator New(Size, Align, Tag) noexcept;                               \
  void operator Delete(void *, Tag) noexcept;                                  \
  void operator Delete(void *, Align, Tag) noexcept;
DECLARE(new, delete)
DECLARE(new[], delete[])

#define USE(New, Delete)                                                       \
  operator Delete(operator New(1));                                            \
  operator Delete(operator New(1, T), T);                                      \
  operator Delete(operator New(1, A), A);                                      \
  operator Delete(operator New(1, A, T), A, T);                                \
  operator Delete(P, Size(1));                                                 \
  operator Delete(P, Size(1), A);

extern "C" {
void *fopen(const char *, const char *);
int fclose(void *);
long ftell(void *);
int fseek(void *, long, int);
void mayThrow();

// CHECK-LABEL: @single(
// CHECK: call {{.*}}@__ot_new(
// CHECK: call {{.*}}@__ot_delete(
// CHECK: call {{.*}}@__ot_new_nothrow(
// CHECK: call {{.*}}@__ot_delete_nothrow(
// CHECK: call {{.*}}@__ot_new_aligned(
// CHECK: call {{.*}}@__ot_delete_aligned(
// CHECK: call {{.*}}@__ot_new_aligned_nothrow(
// CHECK: call {{.*}}@__ot_delete_aligned_nothrow(
// CHECK: call {{.*}}@__ot_delete_sized(
// CHECK: call {{.*}}@__ot_delete_sized_aligned(
void single(void *P, Align A, Tag T) { USE(new, delete) }

// CHECK-LABEL: @array(
// CHECK: call {{.*}}@__ot_new_array(
// CHECK: call {{.*}}@__ot_delete_array(
// CHECK: call {{.*}}@__ot_new_array_nothrow(
// CHECK: call {{.*}}@__ot_delete_array_nothrow(
// CHECK: call {{.*}}@__ot_new_array_aligned(
// CHECK: call {{.*}}@__ot_delete_array_aligned(
// CHECK: call {{.*}}@__ot_new_array_aligned_nothrow(
// CHECK: call {{.*}}@__ot_delete_array_aligned_nothrow(
// CHECK: call {{.*}}@__ot_delete_array_sized(
// CHECK: call {{.*}}@__ot_delete_array_sized_aligned(
void array(void *P, Align A, Tag T) { USE(new[], delete[]) }

struct alignas(64) Wide {
  int Value;
};

// CHECK-LABEL: @lost(
// CHECK: call {{.*}}@__ot_new_aligned(i64 64, i64 64,
// CHECK: call void @__ot_delete_aligned_lost({{.*}}, i64 64,
void lost() { (new Wide)->Value = 1; }

// CHECK-LABEL: @handler(
// CHECK: catchpad
// CHECK-DAG: @__ot_intercept({{.*}} [ "funclet"(
// CHECK-DAG: @__ot_watch({{.*}} [ "funclet"(
// CHECK-DAG: @__ot_delete_lost({{.*}} [ "funclet"(
long handler(int Turns) {
  try {
    mayThrow();
  } catch (...) {
    while (Turns--)
      *new int = 1;
    void *File = fopen("log", "r");
    long At = fseek(File, -1L, 2) + ftell(File);
    fclose(File);
    return At;
  }
  return 0;
}
}
