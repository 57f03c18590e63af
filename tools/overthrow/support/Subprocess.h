// Runs a helper program, such as git, to its end.
#ifndef OT_SUPPORT_SUBPROCESS_H
#define OT_SUPPORT_SUBPROCESS_H

#include <string>
#include <vector>

namespace ot {

struct Printed {
  bool Succeeded;
  std::string Output;
  /// The first line of its error output.
  std::string Complaint;
};

/// Fails if there is no such program.
Printed runHelper(const std::vector<std::string> &Command);

} // namespace ot

#endif
