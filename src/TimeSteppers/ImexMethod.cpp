#include <fmt/format.h>

#include <cmath>
#include <lobatto/Core/Error.hpp>
#include <lobatto/TimeSteppers/ImexMethod.hpp>
#include <numbers>

namespace lobatto {
namespace {

Tableau ssprk33_tableau() { return {{{}, {1}, {0.25, 0.25}}, {1.0 / 6, 1.0 / 6, 2.0 / 3}}; }
std::vector<double> ssprk33_blends() { return {1, 0.25, 2.0 / 3}; }
Tableau rk4_tableau() { return {{{}, {0.5}, {0, 0.5}, {0, 0, 1}}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}; }

}  // namespace

ImexMethod::ImexMethod(Tableau explicit_part, Tableau implicit_part, std::vector<double> blends)
    : explicit_(std::move(explicit_part)), implicit_(std::move(implicit_part)), blends_(std::move(blends)) {
  explicit_.check(true);
  implicit_.check(false);
  if (implicit_.stages() != stages())
    throw Error(fmt::format("IMEX method: the explicit part has {} stages, but the implicit part {}",
                            stages(), implicit_.stages()));
  if (!blends_.empty() && std::ssize(blends_) != stages())
    throw Error(fmt::format("IMEX method: there are {} stages, but {} blends", stages(), blends_.size()));
  for (int i = 0; i < std::ssize(blends_); ++i)
    for (int j = 0; j <= i; ++j)
      if (!(std::abs(explicit_.weight(i + 1, j) - blends_[i] * (j == i ? 1 : explicit_.weight(i, j))) < 1e-6))
        throw Error(fmt::format("IMEX method: blend {} does not give the explicit part's next row", i));
}

void Newton::check() const {
  if (iterations > 0 && relative_tolerance >= 0 && absolute_tolerance >= 0) return;
  throw Error("Newton's method needs at least one iteration, and tolerances that are not negative");
}

ImexMethod ImexMethod::ars222() {
  constexpr double gamma = 1 - 1 / std::numbers::sqrt2;
  constexpr double delta = 1 - 1 / (2 * gamma);
  return {{{{}, {gamma}, {delta, 1 - delta}}, {delta, 1 - delta, 0}},
          {{{}, {0, gamma}, {0, 1 - gamma, gamma}}, {0, 1 - gamma, gamma}}};
}

ImexMethod ImexMethod::ars343() {
  constexpr double gamma = 0.43586652150845900;
  const std::vector<double> b{0, 1.20849664917601007, -0.64436317068446907, gamma};
  return {{{{},
            {gamma},
            {0.32127888602862780, 0.39665437472560170},
            {-0.10585829607187960, 0.55292914803593980, 0.55292914803593980}},
           b},
          {{{}, {0, gamma}, {0, (1 - gamma) / 2, gamma}, b}, b}};
}

ImexMethod ImexMethod::ssp333() {
  constexpr double gamma = 0.5 + std::numbers::sqrt3 / 6;
  return {ssprk33_tableau(),
          {{{}, {1 - gamma, gamma}, {(1 - gamma) / 4, (1 - 3 * gamma) / 4, gamma}}, ssprk33_tableau().b},
          ssprk33_blends()};
}

std::vector<std::string> ImexMethod::names() { return {"ars222", "ars343", "ssp333", "ssprk33", "rk4"}; }

ImexMethod ImexMethod::named(const std::string& name) {
  if (name == "ars222") return ars222();
  if (name == "ars343") return ars343();
  if (name == "ssp333") return ssp333();
  if (name == "ssprk33") return {ssprk33_tableau(), ssprk33_tableau(), ssprk33_blends()};
  if (name == "rk4") return {rk4_tableau(), rk4_tableau()};
  throw InputError(fmt::format("there is no IMEX method '{}': there are {}", name, fmt::join(names(), ", ")));
}

}  // namespace lobatto
