// What a loop hands its body for each element: the horizontal slab, each level's slab, or the column.
#pragma once

#include <lobatto/Spaces/ExtrudedSpace.hpp>

namespace lobatto::detail {

struct OnSlabs {
  LOBATTO_INLINE static constexpr int count() { return 1; }

  template <class Base, class Work, class Partials>
  LOBATTO_INLINE static void run(const Base& base, int /*place*/, const Work& task, Partials& partials) {
    task.run(base, partials);
  }
};

template <class Slab>
struct OnLevels {
  ColumnGeometry<typename Slab::Real> geometry;

  [[nodiscard]] LOBATTO_INLINE int count() const {
    return Slab::stagger == Stagger::faces ? geometry.faces.levels() : geometry.centres.levels();
  }

  template <class Base, class Work, class Partials>
  LOBATTO_INLINE void run(const Base& base, int level, const Work& task, Partials& partials) const {
    const ElementColumn<Base> column(base, geometry, false);
    task.run(Slab(column, level), partials);
  }
};

template <class Real>
struct OnColumns {
  ColumnGeometry<Real> geometry;

  LOBATTO_INLINE static constexpr int count() { return 1; }

  template <class Base, class Work, class Partials>
  LOBATTO_INLINE void run(const Base& base, int /*place*/, const Work& task, Partials& partials) const {
    task.run(ElementColumn<Base>(base, geometry, true), partials);
  }
};

/// The columns whose fields a loop may use, if it has any.
template <class Space, class Places>
const Extrusion* columns_for([[maybe_unused]] const Space& space, const Places& /*places*/) {
  if constexpr (std::is_same_v<Places, OnSlabs>) {
    return nullptr;
  } else {
    return extrusion_of(space).get();
  }
}

}  // namespace lobatto::detail
