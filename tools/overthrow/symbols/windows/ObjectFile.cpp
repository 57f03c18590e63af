#include "symbols/ObjectFile.h"

#include "overthrow/internal/pe.h"
#include "support/Files.h"

namespace ot {

// A file that is mapped could not be replaced, so it is read.
struct ObjectFile::Contents {
  std::string Bytes;
  __ot::pe::File Image{Bytes};
};

ObjectFile::ObjectFile(const std::string &Path)
    : Read(new Contents{isExecutable(Path) ? readFile(Path).value_or("")
                                           : ""}) {}
ObjectFile::~ObjectFile() = default;

std::string_view ObjectFile::section(std::string_view Name) const {
  return Read->Image.isValid() ? Read->Image.contents(Name) : "";
}

std::string ObjectFile::functionAt(uint64_t Address) const {
  uint32_t End;
  return std::string(
      Read->Image.isValid() ? Read->Image.symbolAround(Address, End).Name : "");
}

uint64_t ObjectFile::base() const {
  return Read->Image.isValid() ? Read->Image.preferredBase() : 0;
}

bool ObjectFile::hasAddressSanitizer() const { return false; }
bool ObjectFile::usesMusl() const { return false; }
bool ObjectFile::hidesHooks() const { return false; }
bool ObjectFile::hidesOperatorNew() const { return false; }

} // namespace ot
