#include "plan/Plan.h"

#include "overthrow/protocol.h"
#include "support/System.h"

namespace ot {

using __ot::protocol::PackedElement;

static PlanElement treeOf(const Plan &Given) {
  PlanElement Root{"plan", Given.Path};
  for (const PlanTrigger &Each : Given.Triggers)
    Root.Children.push_back(
        {"trigger", "", Each.Line, {{"class", Each.Class}, Each.Arguments}});
  for (const PlanFunction &Each : Given.Functions) {
    PlanElement Function{"function", "", Each.Line, {{"name", Each.Name}}};
    auto Add = [&](const char *Name, const auto &Value) {
      if (Value)
        Function.Children.push_back({Name, std::to_string(*Value)});
    };
    Add("retval", Each.Result);
    Add("errno", Each.Errno);
    // The program may number its errors otherwise.
    if (const char *Name = Each.Errno ? errorSymbol(*Each.Errno) : nullptr)
      Function.Children.push_back({"errname", Name});
    Add("argc", Each.Argc);
    if (Each.Short)
      Function.Children.push_back({"short"});
    for (size_t Trigger : Each.Triggers)
      Add("ref", &Trigger);
    Root.Children.push_back(std::move(Function));
  }
  return Root;
}

Plan PlanChoice::read() const {
  Plan Rules = Path.empty() ? Plan() : readPlan(Path);
  for (const std::string &Text : ShortForms)
    addShortForm(Rules, Text);
  return Rules;
}

std::string packPlan(const Plan &Given, uint64_t &Elements) {
  PlanElement Root = treeOf(Given);
  std::vector<const PlanElement *> Order{&Root};
  std::vector<PackedElement> Packed(1);
  for (size_t I = 0; I < Order.size(); ++I)
    for (const PlanElement &Child : Order[I]->Children) {
      (Packed[I].Children ? Packed.back().Next : Packed[I].Children) =
          Order.size();
      Order.push_back(&Child);
      Packed.emplace_back();
    }
  Elements = Order.size();
  size_t TableSize = Elements * sizeof(PackedElement);
  std::string Strings;
  auto Store = [&](const std::string &Text) {
    size_t Offset = TableSize + Strings.size();
    Strings.append(Text.c_str(), Text.size() + 1);
    return Offset;
  };
  for (size_t I = 0; I < Elements; ++I) {
    Packed[I].Name = Store(Order[I]->Name);
    Packed[I].Text = Store(Order[I]->Text);
    Packed[I].Line = Order[I]->Line;
  }
  return std::string(reinterpret_cast<char *>(Packed.data()), TableSize) +
         Strings;
}

} // namespace ot
