#include "report/Writers.h"

std::string ot::writeSarif(const Report &, const std::string &) { return {}; }
