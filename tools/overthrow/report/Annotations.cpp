#include "report/Writers.h"

std::string ot::writeAnnotations(const Report &, const std::string &) {
  return {};
}
