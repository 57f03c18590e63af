#include "frameworks/Framework.h"

#include "support/Text.h"

#include <fmt/format.h>

namespace ot {

static bool callsGoogleTest(const Frame &Callee, const Frame &) {
  return Callee.Function == "testing::TestInfo::Run";
}

static TestName nameGoogleTest(const Frame &Body, Sources &Files) {
  if (!endsWith(Body.Function, "::TestBody"))
    return {Body.Function};
  std::vector<std::string> Found =
      findAbove(Body, R"(\s*\w*TEST\w*\s*\(\s*(\w+)\s*,\s*(\w+)\s*\))", Files);
  if (Found.empty() || !contains(Body.Function, Found[1])) {
    // The class is Suite_Name_Test, and either name may have underscores.
    std::string Class = Body.Function.substr(0, Body.Function.rfind("_Test::"));
    Class.erase(0, Class.rfind(':') + 1);
    std::string Pattern = Class;
    std::replace(Pattern.begin(), Pattern.end(), '_', '?');
    return {Class, "--gtest_filter=" + Pattern};
  }
  // Tests with parameters or types have more before, between and after.
  return {Found[0] + "." + Found[1],
          fmt::format("--gtest_filter={0}.{1}:*/{0}.{1}/*:{0}.{1}/*:*{0}/*.{1}",
                      Found[0], Found[1])};
}

const Framework GoogleTest{callsGoogleTest, nameGoogleTest};

} // namespace ot
