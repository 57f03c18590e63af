#ifndef OT_REPORT_JSON_H
#define OT_REPORT_JSON_H

#include "report/Report.h"

namespace ot {

std::string writeJson(const Report &Result);

} // namespace ot

#endif
