#include "sweep/Resume.h"

#include "overthrow/hash.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Text.h"

#include "sweep/Replay.h"
#include "trial/PointName.h"

#include <fcntl.h>
#include <set>

namespace ot {

static uint64_t hashFile(const std::string &Path) {
  Descriptor File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
  uint64_t Hash = 0;
  std::vector<uint64_t> Words(8192);
  for (ssize_t Got;
       (Got = read(File.get(), Words.data(), Words.size() * 8)) > 0;)
    for (ssize_t I = 0; I * 8 < Got; ++I)
      Hash = __ot::mixHash(Hash, std::exchange(Words[I], 0));
  return Hash;
}

std::string identifyBuild(const std::string &Program,
                          const std::vector<Log> &Surveys) {
  std::set<std::string> Paths;
  for (const Log &Survey : Surveys) {
    for (const ProcessLog &Each : Survey.Processes)
      Paths.insert(Each.Executable);
    for (const auto &[Key, Module] : Survey.Modules)
      if (Module.Instrumented)
        Paths.insert(Module.Path);
  }
  Paths.insert(findProgram(Program));
  // By contents alone, as the same build may lie elsewhere.
  std::set<uint64_t> Hashes;
  for (const std::string &Path : Paths)
    Hashes.insert(hashFile(Path));

  uint64_t All = 0;
  for (uint64_t Each : Hashes)
    All = __ot::mixHash(All, Each);
  return fmt::format("{:016x}", All);
}

std::string describeSettings(const SweepOptions &Options) {
  // A longer timeout is one way to finish what was incomplete.
  TrialOptions Judging = Options;
  Judging.Timeout.reset();
  static constexpr const char *Modes[] = {"both", "once", "persistent"};
  return fmt::format("--failures {}{}",
                     Modes[static_cast<size_t>(Options.Modes)],
                     trialArguments(Judging));
}

std::string describeJudging(SweepOptions Options) {
  Options.Command.clear();
  return describeSettings(Options);
}

PointSet::PointSet(const std::vector<std::string> &Saved) {
  for (const std::string &Line : Saved) {
    std::vector<std::string_view> Halves = split(Line, ':');
    std::optional<protocol::Point> Named =
        parsePointName(std::string(Halves[0]) + "-1");
    uint64_t Previous = 0;
    for (std::string_view Range : split(Halves.back(), ',')) {
      std::vector<std::string_view> Ends = split(Range, '-');
      std::optional<uint64_t> First = parseNumber(Ends.front()),
                              Last = parseNumber(Ends.back());
      if (!Named || Halves.size() != 2 || Ends.size() > 2 || !First || !Last ||
          *First > *Last || *First <= Previous)
        fail("its list of judged points is damaged at '{}'",
             printable(Line.substr(0, 80)));
      ByContext[{Named->Process, Named->Context}][*First] = Previous = *Last;
    }
  }
}

void PointSet::insert(const protocol::Point &Added) {
  if (contains(Added))
    return;
  Ranges &Known = ByContext[{Added.Process, Added.Context}];
  auto Own = Known.emplace(Added.Occurrence, Added.Occurrence).first;
  if (auto After = std::next(Own);
      After != Known.end() && After->first == Own->second + 1) {
    Own->second = After->second;
    Known.erase(After);
  }
  if (Own != Known.begin() && std::prev(Own)->second + 1 == Own->first) {
    std::prev(Own)->second = Own->second;
    Known.erase(Own);
  }
}

bool PointSet::contains(const protocol::Point &Wanted) const {
  auto Known = ByContext.find({Wanted.Process, Wanted.Context});
  if (Known == ByContext.end())
    return false;
  auto After = Known->second.upper_bound(Wanted.Occurrence);
  return After != Known->second.begin() &&
         std::prev(After)->second >= Wanted.Occurrence;
}

std::vector<std::string> PointSet::save() const {
  std::vector<std::string> Lines;
  for (const auto &[Key, Known] : ByContext) {
    std::string &Line =
        Lines.emplace_back(fmt::format("{:x}-{:x}:", Key.first, Key.second));
    for (auto [First, Last] : Known)
      Line += First == Last ? fmt::format("{},", First)
                            : fmt::format("{}-{},", First, Last);
    Line.pop_back();
  }
  return Lines;
}

} // namespace ot
