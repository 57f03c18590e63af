// Which of a test program's code is the tests, and which is the code under
// test.
#ifndef OT_SYMBOLS_TESTCODE_H
#define OT_SYMBOLS_TESTCODE_H

#include "symbols/Frame.h"
#include "symbols/ObjectFile.h"

#include <map>
#include <set>

namespace ot {

struct TestCodeRules {
  /// The globs of --test-code and --library-code.
  std::vector<std::string> Tests, Library;
  /// Whether a runner starts the programs. A driver that is swept alone has
  /// tests only if it uses a framework, or if a rule says so.
  bool IsSuite = false;
  /// The sources that the build system uses for nothing but test programs.
  std::set<std::string> TargetSources = {};
};

/// What the pass has listed for some programs and libraries.
struct SourceList {
  void add(const std::string &Path, const ObjectFile &Module);

  std::set<std::string> Files, FilesWithTests, TestFunctions;
  /// Those that define main for a program with a test's name.
  std::set<std::string> TestMains;
  /// By the program's path.
  std::map<std::string, std::string> Mains = {};
  std::set<std::string> FrameworkFiles = {};
};

class TestCode {
public:
  enum class Reason { Rule, Framework, Folder, Name, Target };

  TestCode() = default;
  TestCode(const SourceList &Sources, const TestCodeRules &Rules);

  bool empty() const { return Files.empty() && Functions.empty(); }
  bool contains(const Frame &At) const;
  bool isFrameworks(const Frame &At) const {
    return FrameworkPaths.count(At.File);
  }
  bool operator==(const TestCode &Other) const {
    return Files == Other.Files && Functions == Other.Functions &&
           FrameworkPaths == Other.FrameworkPaths;
  }
  /// For the runtime, in ascending order.
  std::vector<uint32_t> fileHashes() const;
  /// Says what was decided, and why.
  std::string describe() const;

  /// By their paths as the compiler gave them.
  std::map<std::string, Reason> Files;

private:
  std::set<std::string> DisplayPaths, FrameworkPaths;
  /// The tests that share their files with the code under test.
  std::set<std::string> Functions;
};

} // namespace ot

#endif
