// One start of an instrumented program in a suite.
#ifndef OT_SUITE_TESTPROCESS_H
#define OT_SUITE_TESTPROCESS_H

#include "records/Log.h"
#include "support/Environment.h"
#include "support/ProcessTree.h"

namespace ot {

struct TestProcess {
  /// From its records in a run of the suite.
  explicit TestProcess(const ProcessLog &Facts);

  /// The same in each run of the suite, unless its arguments vary.
  uint64_t key() const;
  /// Shell text that enters its folder, and text that gives a command its
  /// variables. Either may be empty.
  std::string enterFolder() const;
  std::string setVariables() const;

  ProcessId Pid;
  std::string Executable, Folder;
  std::vector<std::string> Command;
  Environment Variables{std::vector<std::string>()};
};

/// Tells apart the processes of one run that are started alike.
class LaunchCounter {
public:
  uint64_t identify(const TestProcess &Next);
  /// Such as "parser_test:3", for the third start of that program.
  std::string nameOf(const TestProcess &Next);

private:
  std::map<uint64_t, uint64_t> ByKey;
  std::map<std::string, uint64_t> ByProgram;
};

} // namespace ot

#endif
