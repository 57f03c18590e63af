#include <overthrow/guarantee.h>

#include <iostream>
#include <string>
#include <vector>

struct People {
  std::vector<std::string> names;
  std::vector<int> ages;

  void add(const char *name, int age) {
    names.emplace_back(name);
    ages.push_back(age);
  }
};

std::ostream &operator<<(std::ostream &out, const People &people) {
  return out << people.names.size() << " names, " << people.ages.size()
             << " ages";
}

int main() {
  auto result = overthrow::basicGuarantee(
      [] { return People(); }, [](People &people) { people.add("first", 36); },
      [](const People &people) {
        return people.names.size() == people.ages.size();
      });
  std::cout << result << '\n';
  return result ? 0 : 1;
}
