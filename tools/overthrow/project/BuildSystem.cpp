#include "project/BuildSystem.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <regex>

namespace ot {

const BuildSystem &findBuildSystem(const std::filesystem::path &Source,
                                   const std::string &Name) {
  Words Looked;
  for (const BuildSystem *Each : {&CMake, &Meson, &Autotools, &Make})
    for (const std::string &File :
         Name.empty() || Name == Each->Name ? Each->Files : Words()) {
      if (std::error_code Ignored;
          std::filesystem::exists(Source / File, Ignored))
        return *Each;
      Looked.push_back(File);
    }
  if (Looked.empty())
    fail("--build-system takes cmake, meson, autotools or make");
  fail("'{}' has none of {}. Name the project's top folder, or build it "
       "yourself with overthrow-cc and give its test "
       "command to overthrow sweep",
       displayPath(Source), listed(Looked, SIZE_MAX));
}

Words joined(Words First, const Words &Second) {
  First.insert(First.end(), Second.begin(), Second.end());
  return First;
}

bool enablesTests(const std::string &Option) {
  static const std::regex Enables("(.*[-_])?(unit[-_]?)?test(s|ing)?"),
      Negates("(.*[-_])?(no|without|disable|skip|install)[-_].*");
  std::string Lower = lowercase(Option);
  return std::regex_match(Lower, Enables) && !std::regex_match(Lower, Negates);
}

} // namespace ot
