// The launch that `byslab` and `bycolumn` share.
#pragma once

#include <lobatto/Loops/Checks.hpp>
#include <lobatto/Loops/detail/Places.hpp>

#if LOBATTO_TEAM_SHAPE
#include <lobatto/Loops/detail/TeamKernel.hpp>
#else
#include <lobatto/Loops/detail/SimdKernel.hpp>
#endif

namespace lobatto::detail {

template <class Space, class Places, class Body, class... Clauses>
void run_on_elements(const char* name, const Space& space, const Places& places, const Body& body,
                     const Clauses&... clauses) {
  using Work = TaskOf<Body, Clauses...>;
  const auto& grid = *grid_of(space);
  Loop loop{&space.communicator(), name};
  Work::prepare(loop, clauses...);

  CaptureLog log;
  SlabKernel<typename HorizontalOf<Space>::Slab, Places, Work> kernel{
      Work(body, clauses...), places, grid.geometry.view(), grid.order.data(), {}};
  log.stop();
  const KernelCheck check(loop, grid, columns_for(space, places), log.objects());

  typename Work::Partials total{};
  const auto take = [&](const Pass& pass) {
    kernel.pass = pass;
    if (pass.size() > 0) launch(loop, kernel.policy(), kernel, total);
  };
  if constexpr (Work::border_first) {
    take(grid.sweep.border);
    (clauses.after_border(), ...);
    take(grid.sweep.interior);
  } else {
    take(grid.sweep.whole);
  }
  Work::finish(loop, total, clauses...);
  check.after();
}

}  // namespace lobatto::detail
