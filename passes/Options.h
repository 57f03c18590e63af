// The plugin's options, which reach it through -mllvm.
#ifndef OVERTHROW_PASSES_OPTIONS_H
#define OVERTHROW_PASSES_OPTIONS_H

#include "overthrow/choices.h"

namespace overthrow {

const __ot::Choices &choices();
std::vector<std::string> interceptedNames();
std::vector<std::string> allocatorNames();

} // namespace overthrow

#endif
