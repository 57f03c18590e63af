#ifndef OT_REPORT_JSON_H
#define OT_REPORT_JSON_H

#include "report/Report.h"

namespace ot {

constexpr int JsonFormat = 1;

std::string writeJson(const Report &Result);
/// Fails with the file's name and the cause unless it holds a report.
Report readJson(const std::string &Path);

/// The outcome's member in "outcomes".
std::string jsonName(Outcome Named);

} // namespace ot

#endif
