#include <fmt/core.h>

#include <lobatto/Loops/ForAll.hpp>
#include <lobatto/Loops/Reductions.hpp>
#include <lobatto/TimeSteppers/detail/Convergence.hpp>

namespace lobatto::detail {
namespace {

template <class Real>
struct CompareValues {
  const Real* now;
  const Real* before;
  Index first;

  LOBATTO_INLINE void operator()(Index n, MaxLocAccumulator<Index> change, MaxAccumulator<Index> size) const {
    change.include(std::abs(now[n - first] - before[n - first]));
    size.include(std::abs(now[n - first]));
  }
};

template <class Real>
void compare(const Storage& field, const Storage& before, Extremum& change, double& size) {
  const DeviceArray<Real>& now = static_cast<const StorageOf<Real>&>(field).values;
  const Index first = field.grid->first_node() * field.levels() * field.contents.components();
  forall(field.grid->topology.communicator(), IndexRange(first, first + static_cast<Index>(now.size())),
         KernelName{"lobatto::convergence"}, MaxLoc{change}, Max{size},
         CompareValues<Real>{now.data(), static_cast<const StorageOf<Real>&>(before).values.data(), first});
}

}  // namespace

std::string unconverged(const Storage& field, const Storage& before, const Newton& newton) {
  Extremum change;
  double size = 0;
  (field.grid->real_bytes == sizeof(double) ? compare<double> : compare<float>)(field, before, change, size);
  const double allowed = newton.relative_tolerance * size + newton.absolute_tolerance;
  if (change.node < 0 || change.value <= allowed) return "";

  const int nodes = field.grid->nodes_per_element();
  const Index slab = change.node / nodes / field.contents.components();
  return fmt::format("{} changed by {:.3g}, where {:.3g} is allowed, at {}",
                     field.name_of(static_cast<int>(change.node / nodes % field.contents.components())),
                     change.value, allowed,
                     field.placement.global_place(slab / field.levels() * nodes + change.node % nodes,
                                                  static_cast<int>(slab % field.levels())));
}

}  // namespace lobatto::detail
