// The tests of a CTest build folder.
#ifndef OT_SUITE_CTESTLIST_H
#define OT_SUITE_CTESTLIST_H

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ot {

struct ListedTest {
  std::string Name;
  /// Empty if its program has not been built.
  std::vector<std::string> Command;
  std::string Folder;
  /// What it sets or, with no value, removes.
  std::map<std::string, std::optional<std::string>> Variables;
  /// Whether CTest goes by its output, so that status 0 need not mean success.
  bool IsJudgedByOutput = false;
  /// Whether it runs overthrow itself.
  bool IsSweep = false;
  /// Whether it prepares for other tests, or cleans up after them.
  bool IsFixture = false;
  bool WillFail = false;
  std::optional<int> SkipStatus;
  std::optional<double> Timeout;
};

/// The enabled tests that the options choose, each after those that it depends
/// on.
std::vector<ListedTest> listTests(const std::string &BuildFolder,
                                  const std::vector<std::string> &Options);

} // namespace ot

#endif
