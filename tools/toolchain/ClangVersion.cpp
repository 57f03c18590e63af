#include "toolchain/ClangVersion.h"

#include "support/Descriptor.h"
#include "support/Subprocess.h"

#include <charconv>

std::optional<unsigned> ot::parseClangMajor(std::string_view Banner) {
  constexpr std::string_view Marker = "clang version ";
  size_t Start = Banner.find(Marker);
  if (Start == std::string_view::npos)
    return std::nullopt;
  Banner.remove_prefix(Start + Marker.size());
  unsigned Major = 0;
  if (std::from_chars(Banner.data(), Banner.data() + Banner.size(), Major).ec !=
      std::errc())
    return std::nullopt;
  return Major;
}

std::optional<unsigned> ot::queryClangMajor(const std::string &Program) {
  Pipe Out;
  // Standard input may hold the source that is about to be compiled.
  Helper Query{{Program, "--version"},
               {NoStream, Out.Writer.get(), STDERR_FILENO}};
  // The program may itself be a wrapper, which would ask again without end.
  Query.Variables.unset(ClangVariable);
  pid_t Child = startHelper(Query);
  Out.Writer.reset();
  // A program that prints for ever must not hang a build.
  constexpr size_t LongestBanner = 4096;
  std::string Banner = readUpTo(Out.Reader.get(), LongestBanner).value_or("");
  Out.Reader.reset();
  awaitChild(Child);
  return parseClangMajor(Banner);
}
