// This program handles running out of memory. nlohmann-json 3.11 does not: its
// destructor allocates, and a destructor cannot throw.
#include <nlohmann/json.hpp>

#include <cstdio>

int main() try {
  auto order = nlohmann::json::parse(R"({"items": [1, 2, 3]})");
  std::puts(order.dump().c_str());
} catch (const std::bad_alloc &) {
  return 1;
}
