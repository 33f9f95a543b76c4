#pragma once

#include <lobatto/Spaces/detail/HorizontalSpace.hpp>

namespace lobatto {

/// Nq × Nq Gauss–Lobatto nodes in each element of a topology. It is a handle: copies are the same space.
template <int Nq, class Real = double>
class SpectralElementSpace : public detail::HorizontalSpace<GaussLobatto<Nq>, Real> {
 public:
  /// Collective.
  explicit SpectralElementSpace(const Topology& topology)
      : detail::HorizontalSpace<GaussLobatto<Nq>, Real>(topology) {}
};

}  // namespace lobatto
