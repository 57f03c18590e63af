#include "records/Log.h"

#include <cstring>
#include <type_traits>

namespace ot {

using namespace protocol;

const ProcessLog *Log::injectedProcess() const {
  for (const ProcessLog &Each : Processes)
    if (!Each.Injections.empty())
      return &Each;
  return nullptr;
}

namespace {

/// A Record, without the atomic that forbids copying it.
struct RecordHead {
  uint32_t Size;
  RecordType Type;
  uint64_t Process;
  uint16_t FactsSize;
  uint16_t FrameCount;
  uint32_t TextSize;
};
static_assert(sizeof(RecordHead) == sizeof(Record));

class Parser {
public:
  Log parse(std::string_view Bytes) {
    for (size_t Total = Bytes.size(); Bytes.size() >= sizeof Head;) {
      memcpy(&Head, Bytes.data(), sizeof Head);
      Position = Total - Bytes.size();
      if (Head.Type == RecordType::Unfinished)
        Result.UnfinishedPosition =
            std::min(Result.UnfinishedPosition, Position);
      // Its writer was killed before it could say how much it had claimed.
      if (Head.Size == 0 && Head.Type == RecordType::Unfinished) {
        Bytes.remove_prefix(8);
        continue;
      }
      if (Head.Size < sizeof Head || Head.Size > Bytes.size() ||
          Head.Size % 8) {
        Result.Damaged = true;
        break;
      }
      Body = Bytes.substr(sizeof Head, Head.Size - sizeof Head);
      if (Head.Type == RecordType::Injection)
        Result.FailurePosition = std::min(Result.FailurePosition, Position);
      Bytes.remove_prefix(Head.Size);
      if (Head.Type != RecordType::Unfinished)
        take();
    }
    return std::move(Result);
  }

private:
  /// Hands the record over if it is of this type and well formed.
  template <typename Facts, typename Taker> bool offer(Taker Take) {
    size_t FactsSize = std::is_empty_v<Facts> ? 0 : sizeof(Facts);
    size_t FramesSize = Head.FrameCount * sizeof(uint64_t);
    if (Head.Type != Facts::Type || Head.FactsSize != FactsSize ||
        Head.FrameCount > MaxFrames ||
        FactsSize + FramesSize + Head.TextSize > Body.size())
      return false;
    Facts Read{};
    memcpy(&Read, Body.data(), FactsSize);
    RawPlace Where;
    Where.Frames.resize(Head.FrameCount);
    Body.copy(reinterpret_cast<char *>(Where.Frames.data()), FramesSize,
              FactsSize);
    Where.Text = Body.substr(FactsSize + FramesSize, Head.TextSize);
    Take(Recorded<Facts>{Read, std::move(Where)});
    return true;
  }

  template <typename Facts> bool collect(std::vector<Recorded<Facts>> &List) {
    return offer<Facts>([&](auto Read) { List.push_back(std::move(Read)); });
  }

  template <typename Facts>
  bool collectIncident(ProcessLog &Owner, std::vector<Recorded<Facts>> &List) {
    if (!collect(List))
      return false;
    Owner.InjectionsBefore[List.back().Incident] = Owner.Injections.size();
    return true;
  }

  bool takeFor(ProcessLog &Owner) {
    return collect(Owner.Contexts) || collect(Owner.Injections) ||
           collectIncident(Owner, Owner.Signals) || collect(Owner.Blocks) ||
           collectIncident(Owner, Owner.Misuses) ||
           collectIncident(Owner, Owner.Sanitizers) ||
           collect(Owner.Histories) || collect(Owner.Held) ||
           collect(Owner.Stuck) || collect(Owner.Logged) ||
           collectIncident(Owner, Owner.Violations) ||
           collect(Owner.HeldCalls) || collect(Owner.Settings) ||
           collect(Owner.Counts) ||
           offer<LaunchFacts>([&](auto Read) { Owner.Launch = Read; }) ||
           offer<ReturnFacts>([&](auto Read) {
             auto &Event = Read.EndsTest ? Owner.TestEnd : Owner.Return;
             if (!Event)
               Event = {std::move(Read), Owner.Injections.size(),
                        Owner.Misuses.size() + Owner.Sanitizers.size() +
                            Owner.Violations.size() + Owner.Signals.size()};
           }) ||
           offer<NameFacts>(
               [&](auto Read) { Result.CallNames[Read.Call] = Read; }) ||
           offer<StepFacts>([&](auto Read) {
             Owner.Steps.push_back({std::move(Read), Owner.Injections.size(),
                                    Owner.Misuses.size() +
                                        Owner.Sanitizers.size() +
                                        Owner.Violations.size()});
           }) ||
           offer<RefusalFacts>([&](auto) { Result.PlanRefused = true; }) ||
           offer<ActivationFacts>([&](auto) { Owner.Activated = true; }) ||
           offer<TestFacts>(
               [&](auto Read) { Owner.Test = std::move(Read.Where); }) ||
           offer<OutputFacts>([&](auto Read) {
             Result.Written.emplace_back(Read.Stream,
                                         std::move(Read.Where.Text));
           }) ||
           offer<ExitFacts>([&](auto Read) { Owner.Exit = std::move(Read); }) ||
           offer<CheckedFacts>(
               [&](auto Read) { Owner.Checked = Read.Where.Text; });
  }

  void take() {
    auto AddProcess = [&](auto Read) {
      Index[Head.Process] = Result.Processes.size();
      ProcessLog &Added = Result.Processes.emplace_back();
      Added.Key = Head.Process;
      Added.Pid = Read.Pid;
      Added.Executable = Read.Where.Text;
      Added.Accounts = Read.Accounts;
      Added.IsForked = Read.IsForked;
      Added.Position = Position;
    };
    auto AddModule = [&](auto Read) {
      Result.Modules[Read.Key] = {Read.Where.Text, Read.Instrumented != 0};
    };
    if (offer<ProcessFacts>(AddProcess) || offer<ModuleFacts>(AddModule))
      return;
    auto Owner = Index.find(Head.Process);
    if (Owner == Index.end() || !takeFor(Result.Processes[Owner->second]))
      Result.Damaged = true;
  }

  Log Result;
  std::map<uint64_t, size_t> Index;
  RecordHead Head{};
  uint64_t Position = 0;
  std::string_view Body;
};

} // namespace

Log parseRecords(std::string_view Bytes) { return Parser().parse(Bytes); }

} // namespace ot
