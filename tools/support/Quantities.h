// Values as people type them. Each parser fails with what it would accept.
#ifndef OT_SUPPORT_QUANTITIES_H
#define OT_SUPPORT_QUANTITIES_H

#include <cstdint>
#include <string_view>

namespace ot {

uint64_t parseCount(std::string_view Text, uint64_t Min, uint64_t Max);
/// "90", "1.5s", "500ms", "10m", "2h".
double parseSeconds(std::string_view Text);

/// "512", "512M", "2 GB", "1.5GiB"; a megabyte is 2 to the 20th bytes.
uint64_t parseMegabytes(std::string_view Text);

} // namespace ot

#endif
