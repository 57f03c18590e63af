// The report as text for people.
#ifndef OT_REPORT_CONSOLE_H
#define OT_REPORT_CONSOLE_H

#include "report/Report.h"

namespace ot {

/// Whether the descriptor is a terminal that wants colour and redrawn lines.
bool isFancyTerminal(int Descriptor);

std::string writeFindings(const Report &Result, bool Colour);
std::string writeSummary(const Report &Result, bool Colour);

} // namespace ot

#endif
