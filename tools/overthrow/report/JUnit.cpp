#include "report/Writers.h"

std::string ot::writeJUnit(const Report &, const std::string &) { return {}; }
