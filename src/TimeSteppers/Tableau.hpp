#pragma once

#include <vector>

namespace lobatto {

/// A Butcher tableau. `a` has a row for each stage, whose trailing zeros may be left out.
struct Tableau {
  std::vector<std::vector<double>> a;
  std::vector<double> b;

  [[nodiscard]] int stages() const { return static_cast<int>(b.size()); }
  /// a[i][j], where row `stages()` is b.
  [[nodiscard]] double weight(int i, int j) const;
  /// cᵢ, the sum of row i.
  [[nodiscard]] double time(int i) const;
};

}  // namespace lobatto
