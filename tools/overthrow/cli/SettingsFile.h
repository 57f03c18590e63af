// overthrow.toml, which holds long options for all who work on a project.
#ifndef OT_CLI_SETTINGSFILE_H
#define OT_CLI_SETTINGSFILE_H

#include "cli/OptionKinds.h"
#include "supervisor/ReadingInput.h"
#include "support/Files.h"

#include <filesystem>

namespace ot {

/// In the folder, or above it within the same work tree. Empty if there is
/// none.
inline std::filesystem::path findSettings(const std::string &Start) {
  namespace fs = std::filesystem;
  std::error_code Ignored;
  fs::path First = fs::weakly_canonical(fs::absolute(Start, Ignored), Ignored),
           Found;
  for (fs::path Folder = First; Folder.has_relative_path();
       Folder = Folder.parent_path()) {
    if (Found.empty() && fs::exists(Folder / "overthrow.toml", Ignored))
      Found = Folder / "overthrow.toml";
    if (fs::exists(Folder / ".git", Ignored))
      return Found;
  }
  // Anyone may have left one in a folder such as /tmp.
  return Found.parent_path() == First ? Found : fs::path();
}

inline std::vector<CLI::ConfigItem>
readSettings(const std::filesystem::path &File) {
  constexpr size_t MaxSize = 1 << 20;
  constexpr std::string_view ByteOrderMark = "\xef\xbb\xbf";
  std::optional<std::string> Text = readFile(File.generic_string(), MaxSize);
  if (!Text)
    failWithErrno("cannot read it, or it is larger than 1 MB");
  // The reader wants an array's first value on the line of its bracket, and no
  // comments between its values.
  std::string Plain;
  for (std::string_view Line :
       split(std::string_view(*Text).substr(
                 startsWith(*Text, ByteOrderMark) ? ByteOrderMark.size() : 0),
             '\n')) {
    Plain += trim(Line.substr(0, Line.find('#')));
    Plain += endsWith(Plain, "[") ? "" : "\n";
  }
  std::istringstream Stream(Plain);
  return CLI::ConfigTOML().from_config(Stream);
}

/// Gives the option its values, before those of the command line.
inline void applySetting(const CLI::Option &Option, const CLI::ConfigItem &Item,
                         const std::filesystem::path &Folder,
                         std::vector<std::string> &Arguments) {
  std::string Flag = "--" + Option.get_lnames()[0];
  if (Item.inputs.size() != 1 &&
      Option.get_multi_option_policy() != CLI::MultiOptionPolicy::TakeAll)
    fail("{} takes one value; put quotes around one with spaces or commas",
         Item.name);
  for (std::string Value : Item.inputs) {
    // A comma may follow an array's last value.
    if (Value.empty() &&
        Option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll)
      continue;
    if (Option.get_items_expected_max() == 0) {
      if (!isOneOf(lowercase(Value), {"true", "false"}))
        fail("{} takes true or false", Item.name);
      if (lowercase(Value) == "true")
        Arguments.push_back(Flag);
      continue;
    }
    if (isOneOf(Option.get_type_name(), {"FILE", "DIR"}) && !Value.empty() &&
        Value != "-")
      Value = displayPath((Folder / Value).generic_string());
    Arguments.push_back(Value.empty() ? Flag
                                      : fmt::format("{}={}", Flag, Value));
    if (Value.empty())
      Arguments.emplace_back();
  }
}

/// The arguments that the file has for `Chosen`. An option that only one of
/// `Others` has is passed over.
inline std::vector<std::string>
settingsFor(const CLI::App &Chosen, const std::vector<const CLI::App *> &Others,
            const std::filesystem::path &File) {
  ReadingInput Interruptible(File.generic_string());
  std::vector<std::string> Arguments;
  for (const CLI::ConfigItem &Item : readSettings(File)) {
    std::string Flag = "--" + lowercase(Item.name);
    std::replace(Flag.begin(), Flag.end(), '_', '-');
    auto Has = [&](const CLI::App *Each) {
      return Flag != "--help" && Each->get_option_no_throw(Flag);
    };
    if (!Item.parents.empty())
      fail("there is no section [{}]; give the options at the top",
           printable(Item.parents[0]));
    if (Has(&Chosen))
      applySetting(*Chosen.get_option(Flag), Item, File.parent_path(),
                   Arguments);
    else if (std::none_of(Others.begin(), Others.end(), Has))
      fail("there is no option '{}'; see 'overthrow check --help'",
           printable(Item.name));
  }
  return Arguments;
}

} // namespace ot

#endif
