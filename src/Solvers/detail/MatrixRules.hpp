// The expressions behind band matrices.
#pragma once

#include <lobatto/Fields/Geometry.hpp>
#include <lobatto/Operators/detail/Stencil.hpp>

namespace lobatto::detail {

struct AsDiagonal {
  template <class X>
  LOBATTO_INLINE auto operator()(const X& x) const {
    static_assert(Scalar<X>, "A diagonal matrix is made of a scalar.");
    return Diagonal<Common<X>>{{x}};
  }
};

struct IdentityOf {
  template <class Slab>
  LOBATTO_INLINE static auto of(const Slab& s) {
    return AsDiagonal{}(s.constant(1));
  }
};

/// (A x)ᵢ = Σ A[d] xᵢ₊d, where x may be a matrix too.
template <int Lowest, int Highest>
struct RowTimes : TwoPointRule {
  static constexpr int down = -Lowest;
  static constexpr int up = Highest;
  static constexpr int reach = std::max(down, up);

  template <class Condition, class Slab>
  static constexpr bool accepts() {
    return false;
  }

  template <class Condition, class Slab>
  static constexpr int open(int /*levels*/, int of_matrix) {
    return of_matrix;
  }

  template <class Slab, class X, class Matrix>
  LOBATTO_INLINE static auto apply(const Slab& s, NoCondition /*bottom*/, NoCondition /*top*/, const X& x,
                                   const Matrix& matrix) {
    require_closed<X>();
    return sum(s, x, evaluate(matrix, s), Indices<(Highest - Lowest) / 2 + 1>{});
  }

  template <class Slab, class X, class Row, int... I>
  LOBATTO_INLINE static auto sum(const Slab& s, const X& x, const Row& row, IndexList<I...> /*entries*/) {
    return (... + term<Lowest + 2 * I>(s, x, row.template get<I>()));
  }

  template <int Offset, class Slab, class X, class T>
  LOBATTO_INLINE static auto term(const Slab& s, const X& x, const T& entry) {
    auto product = entry * sample<Offset>(x, s);
    if (level_of(slab_at<Offset>(s)) != level_at<Offset>(s)) product = zeros_of(product);
    return product;
  }
};

}  // namespace lobatto::detail
