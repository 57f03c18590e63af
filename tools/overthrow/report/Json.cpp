#include "report/JsonSchema.h"

#include <nlohmann/json.hpp>

namespace ot {
namespace {

using OrderedJson = nlohmann::ordered_json;

struct Writer {
  OrderedJson &Value;

  template <typename T> void need(const std::string &Name, T &From) {
    Writer{Value[Name]}.write(From);
  }
  template <typename T> void take(const std::string &Name, T &From) {
    need(Name, From);
  }
  template <typename T>
  void takeIf(bool IsWritten, const std::string &Name, T &From) {
    if (IsWritten)
      need(Name, From);
  }
  /// Valid until another member is added beside it.
  Writer group(const std::string &Name) { return {Value[Name]}; }

  template <typename T> void write(T &From) {
    if constexpr (std::is_enum_v<T>)
      Value = namesOf(From)[static_cast<size_t>(From)];
    else if constexpr (std::is_constructible_v<OrderedJson, T> &&
                       !std::is_same_v<T, OutcomeCounts>)
      Value = From;
    else
      members(*this, From);
  }
  void write(std::optional<uint64_t> &From) {
    Value = From ? OrderedJson(*From) : OrderedJson();
  }
  template <typename T> void write(std::vector<T> &From) {
    Value = OrderedJson::array();
    for (T &Each : From)
      Writer{Value.emplace_back()}.write(Each);
  }
};

} // namespace

std::string writeJson(Report Result) {
  DerivedMembers Derived{Result.exitCode(), unitWords(Result),
                         Result.incomplete(), Result.Trials - Result.Forked};
  for (const auto &[Why, Points] : Result.Unjudged)
    Derived.Unjudged[reasonWords(Why)] += Points;
  OrderedJson Whole = {{"format", JsonFormat}};
  Writer Top{Whole};
  members(Top, Result, Derived);
  return Whole.dump(1, ' ', false, OrderedJson::error_handler_t::replace) +
         "\n";
}

} // namespace ot
