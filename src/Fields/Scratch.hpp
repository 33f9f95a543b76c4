#pragma once

#include <lobatto/Fields/Field.hpp>

namespace lobatto {
namespace detail {

template <class Real>
struct ScratchStorage : Resident {
  ScratchStorage(const std::string& its_label, const Placement& placement, int components);

  DeviceArray<Real> values;
  SlabArray<Real> slabs;
};

}  // namespace detail

/// Room for a column of values that last only while the body of a `bycolumn` works on that column, as in
/// `const auto p = pressure[c] = ...`. A CPU thread uses the same room for every element, so it stays in
/// cache. It is a handle.
template <class V, class Space>
class Scratch {
  using Real = typename Space::Real;
  using Slab = typename Space::Slab;
  static_assert(detail::OnLevel<Slab>,
                "Scratch is for centres or faces: keep a horizontal value in a variable.");
  static_assert(std::is_same_v<detail::ComponentOf<V>, Real>,
                "Scratch holds values in the precision of its space.");

 public:
  Scratch(const std::string& label, const Space& space)
      : storage_(Storage::make(label, placement_of(space), detail::components_of<V>)),
        space_(space),
        slabs_(storage_->slabs) {}

  LOBATTO_INLINE detail::InColumn<V, Slab> operator[](const typename Space::Column& c) const {
    require_own(c);
    return {c, slabs_.slab(detail::site_of(c).slot, 0), detail::components_of<V> * Slab::nodes};
  }

  [[nodiscard]] const Space& space() const { return space_; }

 private:
  using Storage = detail::Handle<detail::ScratchStorage<Real>>;

  Storage storage_;
  Space space_;
  detail::SlabArray<Real> slabs_;
};

}  // namespace lobatto
