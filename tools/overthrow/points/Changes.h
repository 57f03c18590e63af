// Chooses the points whose stacks touch changed lines.
#ifndef OT_POINTS_CHANGES_H
#define OT_POINTS_CHANGES_H

#include "git/Git.h"
#include "report/Sources.h"

#include <set>

namespace ot {

class Changes {
public:
  /// Fails unless the folder is in a git work tree that has the revision.
  Changes(const std::string &Revision, const std::string &Folder);

  /// Call it for every stack before the first call of touch().
  void learn(const Stack &Context);
  bool touch(const Stack &Context);
  /// Whether any of the stacks had a line in the work tree at all.
  bool seesSource() const { return !Calls.empty(); }
  const std::string &top() const { return Top; }

private:
  /// From the top of the work tree; empty for a file outside it.
  const std::string &pathOf(const Frame &Call);
  unsigned lastLineOf(Frame Call);

  std::string Top;
  ChangedLines Changed;
  std::map<std::string, std::string> Paths;
  std::map<std::string, std::set<unsigned>> Calls;
  Sources Files;
};

} // namespace ot

#endif
