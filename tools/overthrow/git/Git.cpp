#include "git/Git.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"

#include <algorithm>
#include <climits>

namespace ot {

static Printed git(const std::string &Folder, std::vector<std::string> Words) {
  Words.insert(Words.begin(), {"env", "LC_ALL=C", "git", "-C", Folder});
  return runHelper(Words);
}

static std::string firstLine(const Printed &Result) {
  return Result.Output.substr(0, Result.Output.find('\n'));
}

std::optional<std::string> workTreeOf(const std::string &Folder) {
  if (findProgram("git").empty())
    return std::nullopt;
  Printed Top = git(Folder, {"rev-parse", "--show-toplevel"});
  return Top.Succeeded ? std::optional(firstLine(Top)) : std::nullopt;
}

std::string requireWorkTree(const std::string &Folder) {
  if (findProgram("git").empty())
    fail("--changed-since needs git, which is not installed. In a container, "
         "install it before the checkout, or that makes no repository");
  Printed Top = git(Folder, {"rev-parse", "--show-toplevel"});
  if (Top.Succeeded)
    return firstLine(Top);
  if (contains(Top.Complaint, "dubious ownership") ||
      contains(Top.Complaint, "unsafe repository"))
    fail("--changed-since: git does not trust the repository, as another user "
         "owns it ({}); if you do, name it with 'git config --global --add "
         "safe.directory FOLDER'",
         Top.Complaint);
  fail("--changed-since: {} is not in a git work tree; name the source with "
       "--source-root",
       Folder);
}

/// Git ends a name that has a space with a tab, and quotes odd ones as C does.
static std::string unquote(std::string_view Name) {
  Name = Name.substr(0, Name.find('\t'));
  if (!startsWith(Name, "\""))
    return std::string(Name);
  std::string Plain;
  for (size_t At = 1; At + 1 < Name.size(); ++At) {
    constexpr std::string_view Letters = "abtnvfr";
    if (Name[At] != '\\') {
      Plain += Name[At];
    } else if (auto Byte = parseNumber(Name.substr(++At, 3), 8)) {
      Plain += static_cast<char>(*Byte);
      At += 2;
    } else {
      size_t Index = Letters.find(Name[At]);
      Plain +=
          Index < Letters.size() ? static_cast<char>('\a' + Index) : Name[At];
    }
  }
  return Plain;
}

ChangedLines parseDiff(std::string_view Diff) {
  ChangedLines Changed;
  std::string File;
  // An added line can look like a file's heading.
  bool InHeading = false;
  for (std::string_view Line : split(Diff, '\n')) {
    if (startsWith(Line, "diff ")) {
      InHeading = true;
    } else if (InHeading && startsWith(Line, "+++ ")) {
      File = unquote(Line.substr(4));
    } else if (std::vector<std::string_view> Words = split(Line, ' ');
               Words.size() > 2 && Words[0] == "@@" &&
               startsWith(Words[2], "+")) {
      InHeading = false;
      std::vector<std::string_view> Span = split(Words[2].substr(1), ',');
      auto Number = [](std::string_view Text) {
        return std::min<uint64_t>(parseNumber(Text).value_or(0), INT_MAX);
      };
      uint64_t First = Number(Span[0]),
               Count = Span.size() > 1 ? Number(Span[1]) : 1;
      Changed[File].emplace_back(First,
                                 First + std::max<uint64_t>(Count, 1) - 1);
    }
  }
  return Changed;
}

ChangedLines changedSince(const std::string &Revision, const std::string &Top) {
  Printed Commit = git(Top, {"rev-parse", "--verify", "--quiet",
                             "--end-of-options", Revision + "^{commit}"});
  if (!Commit.Succeeded)
    fail("--changed-since: git knows no commit '{}' in {}; a shallow clone may "
         "have to fetch it",
         printable(Revision), Top);
  // A shallow clone may lack the common ancestor.
  Printed Base = git(Top, {"merge-base", firstLine(Commit), "HEAD"});
  Printed Diff =
      git(Top, {"diff", "-U0", "--inter-hunk-context=0", "--no-prefix",
                "--no-color", "--no-ext-diff", "--no-textconv", "--text",
                "--find-renames", "--submodule=diff",
                firstLine(Base.Succeeded ? Base : Commit), "--"});
  if (!Diff.Succeeded)
    fail("--changed-since: git diff failed: {}", Diff.Complaint);
  ChangedLines Changed = parseDiff(Diff.Output);
  Printed New = git(Top, {"ls-files", "-z", "--others", "--exclude-standard"});
  for (std::string_view File : split(New.Output, '\0'))
    Changed[std::string(File)] = {{1, UINT_MAX}};
  return Changed;
}

} // namespace ot
