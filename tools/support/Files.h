// A path in a string is UTF-8 on Windows, and has forward slashes there too.
#ifndef OT_SUPPORT_FILES_H
#define OT_SUPPORT_FILES_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ot {

/// Empty, with errno set, if the file cannot be read or is larger than `Limit`.
std::optional<std::string> readFile(const std::string &Path,
                                    size_t Limit = SIZE_MAX);

/// Readers see the old contents or all of the new, whatever happens. "-" is
/// standard output.
void replaceFile(const std::string &Path, std::string_view Contents);
/// Fails now if replaceFile would fail for want of a folder or of permission,
/// or would replace the program.
void checkReplaceable(const std::string &Path, const std::string &Program);

/// The working folder at the time of the first call.
const std::string &startFolder();
/// The inverse of displayPath.
std::string fullPath(const std::string &Path);
/// Relative to the start folder if it lies below that.
std::string displayPath(const std::string &Path);
bool isAbsolute(const std::string &Path);
std::string_view fileName(std::string_view Path);
std::string folderOf(const std::string &Path);

/// A pipe or a device, such as the null one, is written to and never replaced.
bool isSpecialFile(const std::string &Path);
/// Sets errno if not.
bool canWriteIn(const std::string &Folder);

bool isExecutable(const std::string &Path);
/// Where a shell would find the program; empty if nowhere.
std::string findProgram(const std::string &Name);

} // namespace ot

#endif
