// The files that the user names as the command's answer.
#ifndef OT_SANDBOX_OUTPUTFILES_H
#define OT_SANDBOX_OUTPUTFILES_H

#include "trial/Runner.h"

namespace ot {

class OutputFiles {
public:
  static constexpr size_t MaxSize = size_t{256} << 20;

  explicit OutputFiles(std::vector<std::string> Paths)
      : Paths(std::move(Paths)) {}
  OutputFiles(const OutputFiles &) = delete;
  OutputFiles &operator=(const OutputFiles &) = delete;
  /// Leaves the files as the clean run wrote them.
  ~OutputFiles();

  /// After the first clean run, which must have written them.
  void keep();
  /// So that a run that does not write one cannot pass with an old copy.
  void remove() const;
  void read(Observation &Run) const;

private:
  std::vector<std::string> Paths;
  std::map<std::string, std::string> Kept;
};

} // namespace ot

#endif
