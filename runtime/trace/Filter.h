#ifndef OT_TRACE_FILTER_H
#define OT_TRACE_FILTER_H

#include <string_view>

namespace __ot {

/// Whether the patterns of trace_filter let the demangled name through.
bool passesFilter(std::string_view Patterns, std::string_view Name);

} // namespace __ot

#endif
