#pragma once

#include <lobatto/Loops/detail/Task.hpp>
#include <lobatto/Spaces/SpectralSlab.hpp>
#include <lobatto/Topologies/detail/Sweep.hpp>

namespace lobatto::detail {

/// The SIMD shape: each thread takes one run of elements.
template <class Slab, class Places, class AnyTask>
struct SlabKernel {
  using Work = AnyTask;
  using Real = typename Slab::Real;

  Work task;
  Places places;
  GeometryView<Real> geometry;
  const int* order;
  Pass pass;

  [[nodiscard]] auto policy() const { return IndexPolicy(0, pass.runs).set_chunk_size(1); }

  // Every element goes through this one copy of the body: another might fuse other operations, and round
  // differently. Flattening keeps node values in registers across the user's own functions, and GCC
  // would not flatten a clone.
  [[gnu::flatten]] LOBATTO_OPAQUE void run(Index run, typename Work::Partials& total) const {
    const Worker<Real, Slab::Quadrature::size> worker{};
    typename Work::Partials partials{};
    const int last = pass.run_begin(static_cast<int>(run) + 1);
    for (int block = pass.run_begin(static_cast<int>(run)); block < last; ++block) {
      const int end = pass.block_begin(block + 1);
      for (int position = pass.block_begin(block); position < end; ++position) {
        const Slab slab({&worker, order[position], static_cast<int>(run), true}, geometry);
        for (int place = 0; place < places.count(); ++place) places.run(slab, place, task, partials);
      }
      task.after_block(block);
    }
    total.join(partials);
  }
};

}  // namespace lobatto::detail
