#include "report/Merge.h"

#include <algorithm>

namespace ot {

static bool isSameStack(const Stack &A, const Stack &B) {
  return std::equal(
      A.begin(), A.end(), B.begin(), B.end(),
      [](const Frame &X, const Frame &Y) { return X.isSameCall(Y); });
}

template <typename T, typename Test>
static void addMissing(std::vector<T> &Into, const std::vector<T> &More,
                       Test IsSame) {
  for (const T &Each : More)
    if (std::none_of(Into.begin(), Into.end(),
                     [&](const T &Known) { return IsSame(Known, Each); }))
      Into.push_back(Each);
}

void mergeFindings(std::vector<Finding> &Into,
                   const std::vector<Finding> &More) {
  for (const Finding &Each : More) {
    auto Known =
        std::find_if(Into.begin(), Into.end(),
                     [&](const Finding &Other) { return Other.Id == Each.Id; });
    if (Known == Into.end()) {
      Into.push_back(Each);
      continue;
    }
    // Each part has the clean run's faults.
    if (Each.Injected.empty())
      continue;
    Known->Trials += Each.Trials;
    addMissing(Known->Injected, Each.Injected,
               [](const FailedCall &A, const FailedCall &B) {
                 return isSameStack(A.Frames, B.Frames);
               });
    addMissing(Known->Tests, Each.Tests, std::equal_to<>());
    addMissing(Known->Paths, Each.Paths, std::equal_to<>());
  }
}

} // namespace ot
