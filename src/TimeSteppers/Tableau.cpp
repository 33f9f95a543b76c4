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

}  // namespace lobatto
