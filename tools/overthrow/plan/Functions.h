// A rule's function and outcome, as plans and --fail spell them.
#ifndef OT_PLAN_FUNCTIONS_H
#define OT_PLAN_FUNCTIONS_H

#include "plan/Plan.h"

#include <string_view>

namespace ot {

/// "open" for "open64" or "__open_2"; any unknown symbol stays as it is.
std::string plainName(std::string_view Symbol);

/// Decimal, or hexadecimal after "0x".
std::optional<uint64_t> parseUnsigned(std::string_view Text);

/// The number in decimal if it has no name.
std::string errnoName(int64_t Number);

// These fail with a message that begins with `Where`.
int64_t readResult(std::string_view Text, const std::string &Where);
int readErrno(std::string_view Text, const std::string &Where);
void checkShort(const PlanFunction &Rule, const std::string &Where);

} // namespace ot

#endif
