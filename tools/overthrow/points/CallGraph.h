// The functions of the swept programs, and which of them a change affects.
#ifndef OT_POINTS_CALLGRAPH_H
#define OT_POINTS_CALLGRAPH_H

#include "git/Git.h"
#include "overthrow/internal/outlines.h"
#include "symbols/Frame.h"

#include <set>
#include <tuple>

namespace ot {

class CallGraph {
public:
  /// Takes an OT_OUTLINE_SECTION. Accepts any bytes.
  void addOutlines(std::string_view Section);
  /// Takes the stack of a point, whose calls the clean run has made.
  void addStack(const Stack &Context);

  /// A function is affected if it has changed, or if it calls an affected one
  /// from a line that leads to no point. Such a call may be on an error path.
  void spread(const ChangedLines &Changed);
  bool isAffected(const Frame &Call) const;
  /// Whether the line is in none of the functions of a file that has some.
  bool isBetweenFunctions(const Frame &Line) const;

private:
  struct Function : __ot::FunctionOutline {
    std::vector<__ot::OutlinedCall> Calls;
    bool IsAffected = false;
  };

  /// By file, first line and name.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Function> Functions;
  /// Files and lines.
  std::set<std::pair<uint32_t, uint32_t>> CallsToPoints;
};

} // namespace ot

#endif
