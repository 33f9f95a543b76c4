// How a column solver reports a pivot that it cannot divide by.
#pragma once

#include <lobatto/Loops/Clause.hpp>
#include <lobatto/Spaces/ElementColumn.hpp>

namespace lobatto::detail {

/// The first column with a bad pivot, in global order, and its lowest such level.
struct BadPivot {
  Index node = -1;
  int level = 0;

  LOBATTO_INLINE void join(const BadPivot& other) {
    if (other.node >= 0 && (node < 0 || other.node < node || (other.node == node && other.level < level)))
      *this = other;
  }

  /// Throws an `Error` that names the column, if there is one.
  void refuse(const Loop& loop, const Placement& placement) const;
};

/// Watches the pivots of one solve.
template <class Base>
class PivotWatch {
 public:
  LOBATTO_INLINE explicit PivotWatch(const Base& base) : first_bad_(base.constant(-1)) {}

  /// `unity` is a pivot times its inverse, which is NaN or infinite if the pivot is zero or not finite.
  template <class Slab>
  LOBATTO_INLINE void see(const NodeValue<Slab>& unity) {
    first_bad_ = where(unity < 2 || first_bad_ >= 0, first_bad_, unity.slab().level());
  }

  LOBATTO_INLINE void report(BadPivot& found) const {
    first_bad_.slab().for_each_node(
        [&](Index node, double level) {
          if (level >= 0) found.join({node, static_cast<int>(level)});
        },
        first_bad_);
  }

 private:
  NodeValue<Base> first_bad_;
};

}  // namespace lobatto::detail
