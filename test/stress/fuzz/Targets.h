// The fuzz targets. Each takes any bytes; to refuse them with an error for the
// user, a std::runtime_error, is no fault.
#ifndef OT_TEST_STRESS_FUZZ_TARGETS_H
#define OT_TEST_STRESS_FUZZ_TARGETS_H

#include <string>

namespace ot {

void fuzzOptions(const std::string &Input);
void fuzzShortForm(const std::string &Input);
void fuzzPlan(const std::string &Input);
void fuzzResponseFile(const std::string &Input);
void fuzzDiff(const std::string &Input);
void fuzzReplay(const std::string &Input);
void fuzzRecords(const std::string &Input);
void fuzzReport(const std::string &Input);
void fuzzSuppressions(const std::string &Input);

/// Changes whole records and their fields, as changed bytes mostly end parsing.
std::string mutateRecords(const std::string &Input, unsigned Seed);

/// Aborts, so that the fuzzer keeps the input.
void require(bool Holds, const char *Promise);
/// The path of a file with these contents, until the next call.
const std::string &asFile(const std::string &Contents);

} // namespace ot

#endif
