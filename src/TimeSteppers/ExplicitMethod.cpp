#include <fmt/format.h>

#include <algorithm>
#include <lobatto/Core/Error.hpp>
#include <lobatto/TimeSteppers/ExplicitMethod.hpp>
#include <lobatto/TimeSteppers/Tableau.hpp>

namespace lobatto {

ExplicitMethod::ExplicitMethod(const std::vector<std::vector<double>>& a, const std::vector<double>& b) {
  const Tableau tableau{a, b};
  tableau.check(true);
  for (int i = 0; i < tableau.stages(); ++i) {
    stages_.push_back({tableau.time(i), 0, {}});
    for (int j = 0; j <= i; ++j) stages_.back().weights.push_back(tableau.weight(i + 1, j));
  }
}

ExplicitMethod ExplicitMethod::ssprk33() {
  ExplicitMethod method;
  method.stages_ = {{0, 0, {1}}, {1, 1.0 / 4, {0, 1.0 / 4}}, {0.5, 2.0 / 3, {0, 0, 2.0 / 3}}};
  return method;
}

ExplicitMethod ExplicitMethod::rk4() {
  return {{{}, {0.5}, {0, 0.5}, {0, 0, 1}}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}};
}

int ExplicitMethod::kept_tendencies() const {
  int kept = 0;
  for (std::size_t j = 0; j < stages_.size(); ++j) {
    const auto needs_it = [=](const Stage& stage) {
      return j + 1 < stage.weights.size() && stage.weights[j] != 0;
    };
    kept += std::ranges::any_of(stages_, needs_it) ? 1 : 0;
  }
  return kept;
}

std::vector<std::string> ExplicitMethod::names() { return {"ssprk33", "rk4"}; }

ExplicitMethod ExplicitMethod::named(const std::string& name) {
  if (name == "ssprk33") return ssprk33();
  if (name == "rk4") return rk4();
  throw InputError(
      fmt::format("there is no explicit method '{}': there are {}", name, fmt::join(names(), ", ")));
}

}  // namespace lobatto
