// RUN: %front-end -std=c++20 %s | %instrument | FileCheck %s

#include <new>

struct Pooled {
  static void *operator new(std::size_t Size);
  static void operator delete(Pooled *Self, std::destroying_delete_t);
  static void operator delete(void *Block);
};

// CHECK-LABEL: define {{.*}} @_ZN6PoolednwEm(
// CHECK: call {{.*}} @__ot_new(
void *Pooled::operator new(std::size_t Size) { return ::operator new(Size); }

// CHECK-LABEL: define {{.*}} @_ZN6PooleddlEPS_St19destroying_delete_t(
// CHECK: call void @__ot_delete(
void Pooled::operator delete(Pooled *Self, std::destroying_delete_t) {
  ::operator delete(Self);
}

// CHECK-LABEL: define {{.*}} @_Z7ownFormv(
// CHECK: call {{.*}} @_ZN6PoolednwEm(
// CHECK: call void @_ZN6PooleddlEPS_St19destroying_delete_t(
void ownForm() { delete new Pooled; }

struct Arena {};
void *operator new(std::size_t, Arena &);

// CHECK-LABEL: define {{.*}} @_Z9placementPvR5Arena(
// CHECK: call {{.*}} @_ZnwmPv(
// CHECK: call {{.*}} @_ZnwmR5Arena(
void placement(void *Room, Arena &From) {
  (void)operator new(4, Room);
  new (From) int;
}
