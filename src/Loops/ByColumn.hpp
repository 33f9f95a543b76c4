#pragma once

#include <lobatto/Loops/detail/ElementLoop.hpp>

namespace lobatto {

/// `bycolumn(space, clauses..., body)` runs the body on every column of an extruded space, as one kernel. The
/// body takes a `const Space::Column&`, then what the clauses give it. A GPU thread has one column; a CPU
/// thread has an element's, side by side in vectors.
template <class Space, class... ClausesAndBody>
void bycolumn(const Space& space, const ClausesAndBody&... arguments) {
  static_assert(
      requires { typename Space::Column; } && sizeof...(arguments) > 0,
      "bycolumn takes a space with levels, any clauses, and a body.");
  const detail::OnColumns<typename Space::Real> columns{extrusion_of(space)->geometry};
  detail::with_body_first(
      [&](const auto&... rotated) {
        detail::run_on_elements("lobatto::bycolumn", space, columns, rotated...);
      },
      detail::Indices<sizeof...(arguments) - 1>{}, arguments...);
}

}  // namespace lobatto
