#include <fmt/core.h>

#include <cmath>
#include <lobatto/Core/Error.hpp>
#include <lobatto/TimeSteppers/Tableau.hpp>
#include <numeric>

namespace lobatto {

double Tableau::weight(int i, int j) const {
  const std::vector<double>& row = i == stages() ? b : a.at(i);
  return j < std::ssize(row) ? row[j] : 0;
}

double Tableau::time(int i) const {
  const std::vector<double>& row = i == stages() ? b : a.at(i);
  return std::accumulate(row.begin(), row.end(), 0.0);
}

bool Tableau::needs(int j) const {
  for (int i = j + 1; i <= stages(); ++i)
    if (weight(i, j) != 0) return true;
  return false;
}

void Tableau::check(bool is_explicit) const {
  if (a.size() != b.size())
    throw Error(fmt::format("Butcher tableau: a has {} rows, but b has {} weights", a.size(), b.size()));
  if (!(std::abs(time(stages()) - 1) < 1e-6))
    throw Error(fmt::format("Butcher tableau: the weights b add up to {}, not to 1", time(stages())));
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j < a[i].size(); ++j)
      if (!std::isfinite(a[i][j]) || ((j > i || (j == i && is_explicit)) && a[i][j] != 0))
        throw Error(fmt::format(
            "Butcher tableau: a[{}][{}] is {}, but {} the diagonal and zero elsewhere", i, j, a[i][j],
            is_explicit ? "an explicit method is finite below" : "the implicit part is finite on and below"));
}

}  // namespace lobatto
