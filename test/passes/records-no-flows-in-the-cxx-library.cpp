// RUN: %emit-ir -g %s | FileCheck %s

#include <vector>

// CHECK: @ot.flows = private constant [1 x i64]
void grow(std::vector<int> &Numbers) { Numbers.resize(8); }
