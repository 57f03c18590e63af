#include "wrapper/Wrapper.h"

int main(int Count, char **Values) {
  return ot::runWrapper(ot::Driver::Cxx, {Values + 1, Values + Count});
}
