// What is known of the programs that run test suites.
#ifndef OT_SUITE_RUNNERS_H
#define OT_SUITE_RUNNERS_H

#include "suite/TestProcess.h"
#include "supervisor/Supervisor.h"

namespace ot {

bool isRunner(const std::vector<std::string> &Command);

/// `Ancestors` are those within the command, from the outermost.
std::string nameOfTest(const TestProcess &Process,
                       const std::vector<ProcessId> &Ancestors,
                       const JobResult &SoFar);

/// Those that CTest has said that it starts.
std::vector<std::string> announcedTests(const JobResult &Run);

/// For a run with a status other than 0, such as "2 tests fail: a, b".
std::string describeFailedTests(const JobResult &Run);

/// The command for those tests alone, if the runner has a way.
std::vector<std::string> narrowTo(std::vector<std::string> Command,
                                  const std::vector<std::string> &Tests);

/// Matches exactly those names, in CTest's dialect.
std::string regexFor(const std::vector<std::string> &Names);

} // namespace ot

#endif
