#include "report/Overview.h"

#include "report/Ink.h"

#include "report/Wording.h"
#include "support/Files.h"
#include "support/Text.h"

namespace ot {

namespace {

struct Entry {
  const Finding *Found;
  Frame At;

  auto rank() const { return std::pair(severityOf(Found->What), At.Line); }
};

using FileFindings = std::vector<Entry>;

} // namespace

static std::vector<FileFindings>
groupByFile(const std::vector<Finding> &Findings, bool ByTest = false) {
  std::map<std::string, FileFindings> ByFile;
  for (const Finding &Each : Findings) {
    const Frame *At = Each.Fault.subject();
    if (!At && !Each.Injected.empty())
      At = firstUsersFrame(Each.Injected[0].Frames);
    for (size_t I = 0;
         ByTest && !Each.Injected.empty() && I < Each.Injected[0].Frames.size();
         ++I)
      if (const Frame &Caller = Each.Injected[0].Frames[I];
          Caller.IsTest && !At->IsTest)
        At = &Caller;
    ByFile[At ? At->File : ""].push_back({&Each, At ? *At : Frame()});
  }
  std::vector<FileFindings> Groups;
  for (auto &[File, Own] : ByFile) {
    std::stable_sort(
        Own.begin(), Own.end(),
        [](const Entry &A, const Entry &B) { return A.rank() < B.rank(); });
    Groups.push_back(std::move(Own));
  }
  std::stable_sort(Groups.begin(), Groups.end(),
                   [](const FileFindings &A, const FileFindings &B) {
                     return std::pair(A[0].rank().first, B.size()) <
                            std::pair(B[0].rank().first, A.size());
                   });
  return Groups;
}

/// Such as "2 crash, 7 leak".
static std::string countKinds(const FileFindings &Sorted) {
  std::string Text;
  for (auto Each = Sorted.begin(); Each != Sorted.end();) {
    Kind What = Each->Found->What;
    auto End = std::find_if(Each, Sorted.end(), [&](const Entry &Next) {
      return Next.Found->What != What;
    });
    Text += fmt::format("{}{} {}", Text.empty() ? "" : ", ", End - Each,
                        kindName(What));
    Each = End;
  }
  return Text;
}

static std::string fileOf(const FileFindings &Own) {
  return Own[0].At.File.empty() ? "(no source)" : printable(Own[0].At.File);
}

std::string writeOverview(const std::vector<Finding> &Findings, bool Colour) {
  Lines Out(Colour);
  for (const FileFindings &Own : groupByFile(Findings)) {
    Out.line("{}: {} ({})", Out.paint(Cyan, Out.paint(Bold, fileOf(Own))),
             counted(Own.size(), "finding"), countKinds(Own));
    for (const auto &[Found, At] : Own) {
      Out.line("  {} in {}, line {}: {} {}",
               Out.paint(Red, kindName(Found->What)),
               Out.paint(Bold, printable(At.Function)), At.Line,
               printable(Found->Summary),
               Out.paint(Faint, "(" + printable(Found->Id) + ")"));
      if (Found->Injected.empty())
        continue;
      // The line where the error path starts says more than an allocator's
      // wrapper.
      StackNote Cause = failureNotes(*Found).back();
      const Frame *Call = Cause.subject();
      if (Call && !Found->Start.empty() && !Call->isSameCall(Found->Start[0])) {
        Call = Found->Start.data();
        Cause.Before.replace(Cause.Before.rfind(' '), std::string::npos,
                             " under");
      }
      if (Call)
        Out.line(
            "      {} {}, {}:{}{}", printable(Cause.Before),
            printable(Call->Function), printable(fileName(Call->File)),
            Call->Line,
            Found->Tests.empty()
                ? ""
                : Out.paint(Faint, "; test " + printable(Found->Tests[0])));
    }
    Out.line("");
  }
  Out.line("{}",
           Out.paint(Faint, "--verbose prints each finding in full, with its "
                            "replay command; so do --html and --json."));
  return Out.take();
}

std::string writeFolded(const std::vector<Finding> &OfTests, bool Colour) {
  constexpr size_t MaxFiles = 5;
  std::vector<FileFindings> Groups = groupByFile(OfTests, /*ByTest=*/true);
  Lines Out(Colour);
  if (!Groups.empty())
    Out.line("Test code causes {}, which the exit status does not count and "
             "--verbose prints:",
             counted(OfTests.size(), "fault"));
  for (size_t I = 0; I < std::min(Groups.size(), MaxFiles); ++I)
    Out.line("  {}", Out.paint(Faint, fileOf(Groups[I]) + ": " +
                                          countKinds(Groups[I])));
  if (Groups.size() > MaxFiles)
    Out.line("  {}", Out.paint(Faint, "and " + counted(Groups.size() - MaxFiles,
                                                       "more file")));
  return Out.take();
}

} // namespace ot
