#include "Targets.h"

#include "overthrow/records.h"

#include <cstddef>
#include <cstring>
#include <random>
#include <vector>

using namespace __ot::protocol;

template <typename T> static T load(const std::string &Bytes, size_t At) {
  T Value;
  memcpy(&Value, &Bytes[At], sizeof Value);
  return Value;
}

template <typename T>
static void store(std::string &Bytes, size_t At, T Value) {
  memcpy(&Bytes[At], &Value, sizeof Value);
}

static std::vector<std::string> splitRecords(std::string Bytes) {
  std::vector<std::string> Records;
  while (Bytes.size() >= sizeof(Record)) {
    auto Size = load<uint32_t>(Bytes, offsetof(Record, Size));
    if (Size < sizeof(Record) || Size > Bytes.size() || Size % 8)
      break;
    Records.push_back(Bytes.substr(0, Size));
    Bytes.erase(0, Size);
  }
  return Records;
}

/// Keeps the process and the frames, under the facts of any type.
static void retype(std::string &Bytes, std::mt19937_64 &Random) {
  constexpr unsigned TypeCount = static_cast<unsigned>(RecordType::Step) + 1;
  constexpr unsigned MaxWords = sizeof(BlocksFacts) / 8;
  std::string Facts(Random() % (MaxWords + 1) * 8, '\0');
  for (size_t At = 0; At < Facts.size(); At += 8)
    store<uint64_t>(Facts, At, Random() % 4);
  Bytes.replace(sizeof(Record),
                load<uint16_t>(Bytes, offsetof(Record, FactsSize)), Facts);
  store<uint32_t>(Bytes, offsetof(Record, Size), Bytes.size());
  store<uint32_t>(Bytes, offsetof(Record, Type), Random() % TypeCount);
  store<uint16_t>(Bytes, offsetof(Record, FactsSize), Facts.size());
}

std::string ot::mutateRecords(const std::string &Input, unsigned Seed) {
  std::vector<std::string> Records = splitRecords(Input);
  if (Records.empty())
    return Input;
  std::mt19937_64 Random(Seed);
  std::string &Changed = Records[Random() % Records.size()];
  std::string Other = Records[Random() % Records.size()];
  auto AnyWord = [&](const std::string &Bytes) {
    return Random() % (Bytes.size() / 8) * 8;
  };
  switch (Random() % 7) {
  case 0:
    Changed.clear();
    break;
  case 1:
    Changed += Other;
    break;
  case 2:
    retype(Other, Random);
    Changed += Other;
    break;
  case 3:
    store<uint64_t>(Changed, AnyWord(Changed), Random() % 16 - 2);
    break;
  case 4:
    store(Changed, AnyWord(Changed), load<uint64_t>(Other, AnyWord(Other)));
    break;
  case 5:
    store<uint16_t>(Changed, offsetof(Record, FrameCount), Random() % 3);
    break;
  default:
    store<uint32_t>(Changed, offsetof(Record, TextSize), Random() % 8);
  }
  std::string Joined;
  for (const std::string &Each : Records)
    Joined += Each;
  return Joined + std::string(Random() % 8, '\0');
}
