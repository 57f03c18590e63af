#include "report/Writers.h"

std::string ot::writeHtml(const Report &, const std::string &) { return {}; }
