// What git knows of the user's source.
#ifndef OT_GIT_GIT_H
#define OT_GIT_GIT_H

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ot {

/// The top of the work tree that holds the folder.
std::optional<std::string> workTreeOf(const std::string &Folder);

/// The same, but fails with the reason if there is none.
std::string requireWorkTree(const std::string &Folder);

/// First and last line. A deletion counts for the line before it.
using LineRanges = std::vector<std::pair<unsigned, unsigned>>;
/// By path from the top of the work tree.
using ChangedLines = std::map<std::string, LineRanges>;

/// From where the revision and HEAD parted, to the files as they are now.
/// Untracked files have changed in full.
ChangedLines changedSince(const std::string &Revision, const std::string &Top);

/// Reads the output of `git diff -U0 --no-prefix`. Accepts any text.
ChangedLines parseDiff(std::string_view Diff);

} // namespace ot

#endif
