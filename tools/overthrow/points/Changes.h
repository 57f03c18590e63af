// Chooses the points whose stacks touch changed code.
#ifndef OT_POINTS_CHANGES_H
#define OT_POINTS_CHANGES_H

#include "points/CallGraph.h"
#include "records/Log.h"
#include "report/Sources.h"

namespace ot {

class Symbols;

class Changes {
public:
  /// Fails unless the folder is in a git work tree that has the revision.
  Changes(const std::string &Revision, const std::string &Folder);

  /// Takes a clean run, and the stacks of all its points.
  void learn(const Log &Clean, const std::vector<Stack> &Contexts,
             Symbols &Names);
  bool touch(const Stack &Context) const;
  /// Says why not, unless some stack had a line in the work tree.
  std::optional<std::string> whyNoSource() const;

private:
  void lookFor(const std::string &File);
  /// Of a macro, or of a variable outside the functions.
  bool touchesDefinition(const std::string &Path, const LineRanges &Ranges);

  std::string Top;
  ChangedLines Changed;
  /// Nothing says where a macro or a table is used.
  bool AffectsAll = false;
  Sources Text;
  CallGraph Graph;
  std::set<std::string> Modules, Files;
  bool SeesSource = false;
  /// A file of the line tables that does not exist.
  std::string Missing;
};

} // namespace ot

#endif
