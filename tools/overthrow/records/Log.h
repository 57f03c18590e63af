// The facts that the runtime recorded in one run of a command.
#ifndef OT_RECORDS_LOG_H
#define OT_RECORDS_LOG_H

#include "overthrow/protocol.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ot {

namespace protocol = __ot::protocol;

struct RawPlace {
  std::vector<uint64_t> Frames;
  /// The site of the innermost call, or the record's other text.
  std::string Text;
};

template <typename Facts> struct Recorded : Facts {
  RawPlace Where;
};

struct RecordedStep : Recorded<protocol::StepFacts> {
  /// How many of each the process had recorded before it, signals aside.
  size_t Injections, Incidents;
};

struct RecordedReturn : Recorded<protocol::ReturnFacts> {
  /// How many of each the process had recorded before it.
  size_t Injections, Incidents;
};

struct ProcessLog {
  uint64_t Key = 0;
  uint64_t Pid = 0;
  std::string Executable;
  protocol::Backstop Accounts = protocol::Backstop::Inactive;
  bool Activated = false, IsForked = false;
  /// How many bytes of records came before its first.
  uint64_t Position = 0;
  std::vector<Recorded<protocol::ContextFacts>> Contexts;
  std::vector<Recorded<protocol::InjectionFacts>> Injections;
  std::vector<Recorded<protocol::SignalFacts>> Signals;
  std::vector<Recorded<protocol::BlocksFacts>> Blocks;
  std::vector<Recorded<protocol::MisuseFacts>> Misuses;
  std::vector<Recorded<protocol::SanitizerFacts>> Sanitizers;
  std::vector<Recorded<protocol::ViolationFacts>> Violations;
  std::vector<Recorded<protocol::HistoryFacts>> Histories;
  std::vector<Recorded<protocol::HeldFacts>> Held;
  std::vector<Recorded<protocol::CountFacts>> Counts;
  std::vector<Recorded<protocol::StuckFacts>> Stuck;
  std::vector<Recorded<protocol::LoggedFacts>> Logged;
  std::vector<Recorded<protocol::HeldCallFacts>> HeldCalls;
  std::vector<RecordedStep> Steps;
  /// By incident, how many injections were recorded before it.
  std::map<uint64_t, size_t> InjectionsBefore;
  /// When the failure came back to the test, and when that test was over.
  std::optional<RecordedReturn> Return, TestEnd;
  std::vector<Recorded<protocol::SettingFacts>> Settings;
  std::optional<protocol::LaunchFacts> Launch;
  /// The test in which a call was failed.
  std::optional<RawPlace> Test;
  std::optional<Recorded<protocol::ExitFacts>> Exit;
  /// Set once the checks at the end are over: why they fell short, if they did.
  std::optional<std::string> Checked;
};

struct ModuleInfo {
  std::string Path;
  bool Instrumented = false;
};

using ModuleMap = std::map<uint64_t, ModuleInfo>;

struct Log {
  /// In the order of their start.
  std::vector<ProcessLog> Processes;
  ModuleMap Modules;
  std::map<uint64_t, Recorded<protocol::NameFacts>> CallNames;
  bool PlanRefused = false;
  /// What a copy wrote, piece by piece: to its output, or its error output.
  std::vector<std::pair<bool, std::string>> Written;
  /// How many bytes of records came before that of the first failed call.
  uint64_t FailurePosition = UINT64_MAX;
  /// Where the first record lies that is still being written.
  uint64_t UnfinishedPosition = UINT64_MAX;
  uint32_t LaterCalls = 0;
  bool UsedStart = false;
  /// How often contexts were reached that have no record.
  uint64_t Unlisted = 0;
  /// Some records are missing or make no sense.
  bool Damaged = false;

  /// The first in which a call failed, or null.
  const ProcessLog *injectedProcess() const;
};

/// Accepts any bytes.
Log parseRecords(std::string_view Bytes);

} // namespace ot

#endif
