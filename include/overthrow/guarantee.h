/* Checks that an object is still good after an operation on it has run out of
 * memory. Each of the operation's allocations fails in turn, on a fresh object.
 * It needs no `overthrow` command, and in a program that is built without
 * Overthrow it runs the operation once.
 *
 *   auto Result = overthrow::strongGuarantee(
 *       [] { return std::vector<int>{1, 2}; },
 *       [](std::vector<int> &Numbers) { Numbers.push_back(3); });
 *   EXPECT_TRUE(Result) << Result;
 *
 * C has ot_check_guarantee. */
#ifndef OVERTHROW_GUARANTEE_H
#define OVERTHROW_GUARANTEE_H

#include "guarantee/check.h"

#ifdef __cplusplus
#include "guarantee/adapter.h"

namespace overthrow {

/// After each failure nothing is leaked, `Holds(Object)` is true, and the
/// operation then succeeds. An operation fails by throwing or, if it gives a
/// bool, by returning false.
template <typename Maker, typename Operation, typename Invariant>
GuaranteeResult basicGuarantee(Maker Make, Operation Operate, Invariant Holds) {
  return detail::Subject<Maker, Operation, Invariant>(Make, Operate, Holds)
      .checkBasic();
}

/// The same, but an object on which the operation has failed is `Equal` to a
/// fresh one.
template <typename Maker, typename Operation, typename Equality = detail::Equal>
GuaranteeResult strongGuarantee(Maker Make, Operation Operate,
                                Equality Equal = Equality()) {
  return detail::Subject<Maker, Operation, Equality>(Make, Operate, Equal)
      .checkStrong();
}

} // namespace overthrow
#endif

#endif
