// Starts helper programs, such as git and llvm-symbolizer.
#ifndef OT_SUPPORT_SUBPROCESS_H
#define OT_SUPPORT_SUBPROCESS_H

#include "support/Environment.h"
#include "support/ProcessTree.h"
#include "support/Status.h"

#include <array>
#include <string>
#include <vector>

namespace ot {

/// Stands for the null device among a helper's streams.
inline constexpr int NoStream = -1;

struct Helper {
  std::vector<std::string> Command;
  /// Its standard input, output and error.
  std::array<int, 3> Streams;
  Environment Variables = {};
  /// In a process group of its own, it outlives Ctrl-C.
  bool HasOwnGroup = false;
};

/// Fails if there is no such program.
ProcessId startHelper(const Helper &Program);
/// Returns its status.
int awaitChild(ProcessId Child);

struct Printed {
  bool Succeeded;
  std::string Output;
  /// The first line of its error output.
  std::string Complaint;
};

/// Runs it to its end, with no input.
Printed runHelper(const std::vector<std::string> &Command);

} // namespace ot

#endif
