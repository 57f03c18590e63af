#include "judge/Origin.h"

#include "judge/StackSearch.h"

#include <algorithm>

namespace ot {

static size_t sharedCallers(const Stack &A, const Stack &B) {
  auto IsSame = [](const Frame &X, const Frame &Y) { return X.isSameCall(Y); };
  return std::mismatch(A.rbegin(), A.rend(), B.rbegin(), B.rend(), IsSame)
             .first -
         A.rbegin();
}

Origin::Origin(Stack Acquired, const std::vector<FailedCall> &Failures,
               size_t Decisive)
    : Acquisition(std::move(Acquired)), Failure(Decisive) {
  for (size_t Index = Decisive + 1; Index < Failures.size(); ++Index)
    if (sharedCallers(Acquisition, Failures[Index].Frames) >
        sharedCallers(Acquisition, Failures[Failure].Frames))
      Failure = Index;
  Stack Later = Failures.empty() ? Stack() : Failures[Failure].Frames;
  Owner = ownerOf(Acquisition, Later);
  findPathStart(Later);
}

void Origin::moveToSharedCall(const std::vector<FailedCall> &Failures) {
  const Stack &Later = Failures[Failure].Frames;
  Owner = stillUnderWay(Owner, Later);
  findPathStart(Later);
}

void Origin::findPathStart(const Stack &Later) {
  ErrorPathStart = firstShared(Later, byCall(firstShared(Owner, Later)));
  StartsAtFailure = ErrorPathStart.empty() ||
                    ErrorPathStart[0].isSameCall(*firstUsersFrame(Later));
}

} // namespace ot
