// The targets for what people and other programs write.
#include "Targets.h"

#include "git/Git.h"
#include "options/Options.h"
#include "plan/Plan.h"
#include "wrapper/ResponseFile.h"

#include <cstring>

namespace ot {

void fuzzOptions(const std::string &Input) {
  __ot::RuntimeOptions Read = __ot::parseOptions(
      Input.c_str(), [](const char *Item, const char *Problem) {
        require(Item && *Problem, "a rejection names its cause");
      });
#define OT_OPTION(Member, Name, Default, Least, Most, Help)                    \
  require(Read.Member - (Least) <= (Most) - (Least), Name " is in its range");
#define OT_TEXT_OPTION(Member, Name, Help)                                     \
  require(memchr(Read.Member, 0, sizeof Read.Member), Name " has an end");
#include "options/Options.def"
}

static void pack(const Plan &Rules) {
  for (const PlanFunction &Each : Rules.Functions)
    for (size_t Trigger : Each.Triggers)
      require(Trigger < Rules.Triggers.size(), "a rule's triggers exist");
  uint64_t Elements = 0;
  packPlan(Rules, Elements);
  require(Elements, "a packed plan has a root");
}

void fuzzShortForm(const std::string &Input) {
  Plan Rules;
  addShortForm(Rules, Input.substr(0, Input.find('\0')));
  pack(Rules);
}

void fuzzPlan(const std::string &Input) { pack(readPlan(asFile(Input))); }

void fuzzResponseFile(const std::string &Input) {
  Arguments Read = parseResponseFile(Input);
  require(parseResponseFile(formatResponseFile(Read)) == Read,
          "arguments survive a response file");
}

void fuzzDiff(const std::string &Input) {
  for (const auto &[Path, Ranges] : parseDiff(Input))
    for (auto [First, Last] : Ranges)
      require(First <= Last, "a range of lines runs forwards");
}

} // namespace ot
