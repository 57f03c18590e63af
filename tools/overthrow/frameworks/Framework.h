// What a sweep has to know of each test framework. origins.h says which code is
// a framework's.
#ifndef OT_FRAMEWORKS_FRAMEWORK_H
#define OT_FRAMEWORKS_FRAMEWORK_H

#include "report/Sources.h"

#include <optional>

namespace ot {

struct TestName {
  std::string Shown;
  /// An argument, or a variable's setting, that has the program run only this
  /// test. Empty if the framework has none.
  std::string Selector = {};
};

struct Framework {
  /// Whether the call that `Caller` makes is one test, with its fixture where
  /// that can be had.
  bool (*CallsOneTest)(const Frame &Callee, const Frame &Caller);
  /// Takes the outermost frame of the test's own code.
  TestName (*NameTest)(const Frame &Body, Sources &Files);
  /// The function that forks for each test, if there is one.
  const char *ForksIn = nullptr;
};

extern const Framework BoostTest, Catch2, Check, Cmocka, Doctest, GoogleTest,
    Unity;

/// The framework for which that call is one test, or null.
const Framework *frameworkAt(const Frame &Callee, const Frame &Caller);
bool forksTests(const Frame &At);

/// For a whole stack, with the frames of the framework.
std::optional<TestName> nameTest(const Stack &Frames, Sources &Files);

/// For the frameworks' own files.
TestName nameByFunction(const Frame &Body, Sources &Files);
/// The pattern's groups in the nearest line above the frame that matches it.
std::vector<std::string> findAbove(const Frame &Body, const char *Pattern,
                                   Sources &Files);
/// For a test that a macro has given a numbered function and a title. Its
/// selector is the title, with `Special` characters escaped, after `Option`.
TestName nameByTitle(const Frame &Body, Sources &Files, const char *Option,
                     std::string_view Special);

} // namespace ot

#endif
