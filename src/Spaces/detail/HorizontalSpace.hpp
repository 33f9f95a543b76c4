#pragma once

#include <lobatto/Spaces/SpectralSlab.hpp>
#include <lobatto/Spaces/detail/Extrusion.hpp>

namespace lobatto::detail {

/// The nodes of a quadrature in each element of a topology.
template <class AnyQuadrature, class RealType>
class HorizontalSpace {
  static_assert(std::is_same_v<RealType, double> || std::is_same_v<RealType, float>,
                "The precision of a space is double or float.");

 public:
  using Real = RealType;
  using Quadrature = AnyQuadrature;
  using Slab = SpectralSlab<Real, Quadrature>;
  static constexpr int nq = Quadrature::size;

  [[nodiscard]] const Topology& topology() const { return grid_->topology; }
  [[nodiscard]] const Communicator& communicator() const { return topology().communicator(); }
  /// This rank's nodes, with shared ones counted in each element.
  [[nodiscard]] Index node_count() const { return grid_->node_count(); }
  [[nodiscard]] static constexpr int level_count() { return 1; }

  bool operator==(const HorizontalSpace& other) const { return grid_.get() == other.grid_.get(); }

  friend const auto& grid_of(const HorizontalSpace& space) { return space.grid_; }
  friend Placement placement_of(const HorizontalSpace& space) { return {Handle<Grid>(space.grid_)}; }

 protected:
  explicit HorizontalSpace(const Topology& topology)
      : grid_(Handle<GridOf<Real>>::make(topology, QuadratureRule{Quadrature::nodes, Quadrature::weights})) {}

 private:
  Handle<GridOf<Real>> grid_;
};

}  // namespace lobatto::detail
