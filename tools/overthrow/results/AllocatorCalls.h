// Finds the calls that allocate through wrappers and pointers. The pass lists
// the candidates, and the clean run shows which pointers lead to an allocator.
#ifndef OT_RESULTS_ALLOCATORCALLS_H
#define OT_RESULTS_ALLOCATORCALLS_H

#include "report/Merge.h"

#include <set>

namespace ot {

class AllocatorCalls {
public:
  /// Takes an OT_SIZED_CALL_SECTION.
  void add(std::string_view Section);
  /// Takes the stack of an allocation, and returns the listed calls in it that
  /// asked for the block.
  Stack learn(const Stack &Allocation);
  /// All that are known to allocate by now.
  Stack sites();

private:
  struct Candidate {
    std::string Callee;
    /// The symbol of the caller, if that only passes the call on.
    std::string Wrapper;
    Frame Site;
  };

  std::multimap<SitePlace, Candidate> Candidates;
  /// The empty name stands for those that the pass knows.
  std::set<std::string> Allocators{""};
};

} // namespace ot

#endif
