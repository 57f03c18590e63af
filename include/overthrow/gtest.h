// Makes each GoogleTest test a scope of scope.h. Include it in any one file of
// a suite, or compile with `-include overthrow/gtest.h`; it registers itself
// once.
#ifndef OVERTHROW_GTEST_H
#define OVERTHROW_GTEST_H

#include "overthrow/scope.h"

#include <gtest/gtest.h>

#include <cstdio>

namespace overthrow {

class GoogleTestListener : public testing::EmptyTestEventListener {
public:
  static bool install() {
    static const bool Installed = [] {
      if (ot_spare_namespace)
        ot_spare_namespace("testing");
      testing::UnitTest::GetInstance()->listeners().Append(
          new GoogleTestListener);
      return true;
    }();
    return Installed;
  }

  void OnTestStart(const testing::TestInfo &Test) override {
    char Name[256];
    snprintf(Name, sizeof Name, "%s.%s", Test.test_suite_name(), Test.name());
    OT_BEGIN_TEST(Name);
  }

  void OnTestEnd(const testing::TestInfo &Test) override {
    OT_END_TEST(Test.result()->Failed());
  }
};

static const bool GoogleTestListenerInstalled = GoogleTestListener::install();

} // namespace overthrow

#endif
