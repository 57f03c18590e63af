// Keeps what one trial does to files from disturbing the next.
#ifndef OT_SANDBOX_WORKSPACE_H
#define OT_SANDBOX_WORKSPACE_H

#include "supervisor/WriteWatch.h"

namespace ot {

class Workspace {
public:
  /// Takes what two clean runs wrote, and a snapshot of it as it is now.
  Workspace(const Writes &First, const Writes &Second);
  Workspace(Workspace &&) noexcept;
  Workspace &operator=(Workspace &&) noexcept;
  ~Workspace();

  /// One path or address that both runs used, or empty. Names that differ
  /// between the runs are private to each.
  std::string sharedResource() const { return Shared; }

  /// Puts back the paths that both runs wrote, below the working folder or the
  /// temporary folder. Call it while no trial runs.
  void restore();

private:
  class Snapshot;

  std::string Shared;
  std::unique_ptr<Snapshot> Before;
};

} // namespace ot

#endif
