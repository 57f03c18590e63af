// The shapes that options take. CLI11 is slow to compile, so this and the other
// headers here are for CommandLine.cpp alone.
#ifndef OT_CLI_OPTIONKINDS_H
#define OT_CLI_OPTIONKINDS_H

#include "support/Error.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <CLI/CLI.hpp>

namespace ot {

using Taker = std::function<void(const std::string &)>;

/// Puts the option and its text before the taker's complaint.
inline Taker naming(const std::string &Name, const Taker &Take) {
  return [=](const std::string &Text) {
    try {
      Take(Text);
    } catch (const std::runtime_error &Error) {
      fail("{} {}: {}", Name, shellWord(printable(Text)), Error.what());
    }
  };
}

/// An option whose text `Take` checks and stores; it fails on a bad value.
inline CLI::Option *addOption(CLI::App &Parent, const std::string &Name,
                              const char *Type, const std::string &Help,
                              const Taker &Take) {
  return Parent
      .add_option_function<std::string>(Name, naming(Name, Take), Help)
      ->type_name(Type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

/// `Words` has a word for each value of the enumeration, between bars.
template <typename Enumeration>
void addChoice(CLI::App &Parent, const char *Name, const char *Words,
               const char *Help, Enumeration &Value) {
  addOption(Parent, Name, Words, Help, [=, &Value](const std::string &Text) {
    std::vector<std::string_view> Known = split(Words, '|');
    auto Found = std::find(Known.begin(), Known.end(), lowercase(trim(Text)));
    if (Found == Known.end())
      fail("it takes one of {}", Words);
    Value = static_cast<Enumeration>(Found - Known.begin());
  });
}

inline void addPath(CLI::App &Parent, const char *Name, const char *Help,
                    std::string &Path) {
  addOption(Parent, Name, "FILE", Help, [&Path](const std::string &Text) {
    if (Text.empty())
      fail("it takes a file's name");
    Path = Text;
  });
}

inline CLI::App &addSubcommand(CLI::App &Parent, const char *Name,
                               const char *Help) {
  return *Parent.add_subcommand(Name, Help)
              ->prefix_command()
              ->footer(fmt::format("The command comes last: overthrow {} "
                                   "[OPTIONS] -- COMMAND [ARGUMENT...]",
                                   Name));
}

inline void addList(CLI::App &Parent, const std::string &Name, const char *Type,
                    const char *Help, const Taker &Take) {
  Parent.add_option(Name)
      ->description(Help)
      ->type_name(Type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(naming(Name, Take));
}

} // namespace ot

#endif
