// Band matrices along columns, as expressions whose values are `Band`s. They add and scale as any values do.
// A linear vertical operator applied to `identity` gives its own matrix, and applied to another, the product.
#pragma once

#include <lobatto/Solvers/detail/MatrixRules.hpp>

namespace lobatto {

/// The identity on centres or faces. In a kernel, `c.centres()` or `c.faces()` can stand for the space.
template <class Space>
  requires detail::OnLevel<typename Space::Slab>
LOBATTO_INLINE auto identity(const Space& space) {
  return detail::SlabProperty<detail::IdentityOf, Space>(space);
}

/// The matrix with a scalar on its diagonal.
template <detail::HasLevels X>
LOBATTO_INLINE auto diagonal(const X& x) {
  return detail::Expression<detail::AsDiagonal, X>(x);
}

/// A matrix times a matrix, a scalar or each component of a vector. A scalar on the left scales the rows.
template <class A, class X>
  requires detail::AnyLazy<A, X> && detail::LazyMatrix<A> && detail::HasLevels<X>
LOBATTO_INLINE auto operator*(A matrix, X x) {
  using Row = detail::KindOf<A>;
  static_assert(std::is_same_v<detail::SlabAt<typename A::Level, Row::lowest>, typename X::Level>,
                "A matrix that acts on centres cannot multiply faces, nor the other way round.");
  return detail::stencil(detail::RowTimes<Row::lowest, Row::highest>{}, x, matrix)();
}

}  // namespace lobatto
