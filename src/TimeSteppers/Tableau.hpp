#pragma once

#include <vector>

namespace lobatto {

/// A Butcher tableau. `a` has a row for each stage, whose trailing zeros may be left out. A stage's time is
/// the sum of its row.
struct Tableau {
  std::vector<std::vector<double>> a;
  std::vector<double> b;

  [[nodiscard]] int stages() const { return static_cast<int>(b.size()); }
  /// a[i][j], where row `stages()` is b.
  [[nodiscard]] double weight(int i, int j) const;
  [[nodiscard]] double time(int i) const;
  /// Whether a later stage, or the step's end, needs the tendency of stage j.
  [[nodiscard]] bool needs(int j) const;

  /// Throws an `Error` unless it is consistent, and zero above the diagonal, or if `is_explicit` on it too.
  void check(bool is_explicit) const;
};

}  // namespace lobatto
