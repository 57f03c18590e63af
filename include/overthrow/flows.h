// What each call's caller does with the result. The pass records it, and the
// tool reads it to find the frame in which a failure was dropped.
#ifndef OVERTHROW_FLOWS_H
#define OVERTHROW_FLOWS_H

#include "overthrow/hash.h"

#include <cstdint>
#include <string_view>

// An array of 64-bit words, each a flowKey ORed with Flow flags, in any order.
// A key can repeat, as the calls of one macro do. Readers then OR the flags,
// and Returned and Checked win over Dropped.
#define OT_FLOW_SECTION "ot_flows"

namespace __ot {

enum Flow : uint16_t {
  // The result can be returned, or is stored through a pointer parameter.
  Returned = 1,
  // The result is compared or branched on.
  Checked = 2,
  // Checked, in a function that has a way to pass the failure on.
  Reported = 4,
  // A pointer or integer result that is neither Returned nor Checked.
  Dropped = 8,
  // An exception from the call meets a catch clause.
  Caught = 16,
  // A tiny function hands its own parameter to the call, as `xfree` does.
  PassesArgument = 32,
  // The result is a pointer; or it is something else that could hold one.
  GivesPointer = 64,
  GivesWideValue = 128,
  // Checked by a branch, one side of which returns nothing and does nothing.
  Swallowed = 256
};

inline constexpr uint64_t FlowMask = 0xfff;

// FileName has no folders. The bits of FlowMask are zero.
inline uint64_t flowKey(std::string_view FileName, unsigned Line,
                        unsigned Column) {
  uint64_t Hash = hashBytes(FileName.data(), FileName.size());
  return mixHash(mixHash(Hash, Line), Column) & ~FlowMask;
}

} // namespace __ot

#endif
