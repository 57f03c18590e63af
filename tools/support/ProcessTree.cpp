#include "support/ProcessTree.h"

namespace ot {

std::vector<pid_t> descendantsOf(pid_t Root) {
  std::vector<pid_t> Found = childrenOf(Root);
  for (size_t I = 0; I < Found.size(); ++I)
    for (pid_t Child : childrenOf(Found[I]))
      Found.push_back(Child);
  return Found;
}

} // namespace ot
