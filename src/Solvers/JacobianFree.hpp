#pragma once

#include <lobatto/Solvers/detail/StateVector.hpp>

namespace lobatto {

/// Products with the Jacobian of a tendency G, by forward differences. They hold about half the digits of the
/// precision. It allocates two states when it is made.
template <class State>
class JacobianFree {
 public:
  /// `scales` are those of `GmresOptions`.
  explicit JacobianFree(const State& like, const std::vector<double>& scales = {})
      : dot_(detail::vector_of(like), scales),
        base_(detail::zeros_like(like, " (tendency)")),
        moved_(detail::zeros_like(like, " (moved)")) {}

  /// The operator (out, v) ↦ (1 − τ ∂G/∂y) v of an implicit stage, where `tendency(dy, y)` sets G, and may
  /// leave out a field that has none. It lasts until y changes or the next is made. Collective.
  template <class Tendency>
  auto stage_operator(const State& y, double tau, const Tendency& tendency) const {
    const auto at = detail::vector_of(y);
    const auto base = detail::vector_of(base_);
    detail::require_alike(base, at);
    detail::axpby(0, at, 0, base);
    tendency(base_, y);

    // The move's root mean square is √ε (1 + that of y).
    const double distance = std::sqrt(at.front()->grid->epsilon()) * (std::sqrt(dot_.size()) + dot_.norm(at));

    return [this, y, base, tau, tendency, distance](const State& out, const State& v) {
      const auto result = detail::vector_of(out);
      const auto direction = detail::vector_of(v);
      const auto moved = detail::vector_of(moved_);
      detail::require_alike(base, result);
      detail::require_alike(base, direction);
      const double length = dot_.norm(direction);
      const double step = length > 0 ? distance / length : 1;
      detail::axpby(1, detail::vector_of(y), 0, moved);
      detail::axpby(step, direction, 1, moved);
      detail::axpby(0, base, 0, result);
      tendency(out, moved_);
      detail::axpby(-1, base, 1, result);
      detail::axpby(1, direction, -tau / step, result);
    };
  }

 private:
  detail::InnerProduct dot_;
  State base_;
  State moved_;
};

}  // namespace lobatto
