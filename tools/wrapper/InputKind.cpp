#include "wrapper/InputKind.h"

#include "support/Text.h"

using namespace ot;

static InputKind kindOfLanguage(std::string_view Language) {
  if (startsWith(Language, "assembler"))
    return InputKind::Assembly;
  if (Language.find("-header") != std::string_view::npos)
    return InputKind::Header;
  return InputKind::Source;
}

static InputKind kindOfExtension(std::string_view Extension) {
  if (isOneOf(Extension, {"s", "S", "asm"}))
    return InputKind::Assembly;
  if (isOneOf(Extension, {"h", "H", "hh", "hpp", "hxx"}))
    return InputKind::Header;
  if (isOneOf(Extension,
              {"c",    "i",   "C",   "cc",  "CC",  "cp",   "cpp", "CPP",
               "c++",  "C++", "cxx", "CXX", "ii",  "cppm", "ccm", "cxxm",
               "c++m", "iim", "pcm", "pch", "gch", "ast",  "ll",  "bc",
               "m",    "mi",  "M",   "mm",  "mii", "cu",   "hip"}))
    return InputKind::Source;
  return InputKind::LinkerInput;
}

InputKind ot::classifyInput(std::string_view File, std::string_view Language) {
  if (Language != "none")
    return kindOfLanguage(Language);
  if (File == "-")
    return InputKind::Source;
  size_t Dot = File.rfind('.');
  if (Dot == std::string_view::npos)
    return InputKind::LinkerInput;
  return kindOfExtension(File.substr(Dot + 1));
}
