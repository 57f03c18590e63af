// The strategy of `overthrow run`, from its options and the variables.
#ifndef OT_COMMANDS_STRATEGY_H
#define OT_COMMANDS_STRATEGY_H

#include "overthrow/strategies.h"
#include "support/Environment.h"

#include <map>
#include <string>

namespace ot {

/// "--duty-cycle" for OVERTHROWER_DUTY_CYCLE.
std::string optionName(const __ot::Setting &Which);
std::string describeRange(const __ot::Setting &Which);

/// Values are drawn here, so that every process gets the same and the run can
/// be repeated. Returns the options that do so.
std::string applyStrategy(std::map<std::string, uint32_t> Given,
                          Environment &Variables);

} // namespace ot

#endif
