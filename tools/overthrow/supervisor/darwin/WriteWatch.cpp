// Watching another process's writes takes privileges, so they stay unknown, and
// trials run one at a time.
#include "supervisor/WriteWatch.h"

namespace ot {

class WriteWatch::Observer {};

WriteWatch::WriteWatch() = default;
WriteWatch::~WriteWatch() = default;
int WriteWatch::descriptor() const { return -1; }
Writes WriteWatch::finish() { return {}; }

WriteFilter::WriteFilter() = default;
bool WriteFilter::install(int) { return true; }

} // namespace ot
