#pragma once

#include <lobatto/Core/Error.hpp>
#include <lobatto/DataLayouts/detail/TeamWorker.hpp>
#include <lobatto/Loops/detail/Task.hpp>
#include <lobatto/Spaces/SpectralSlab.hpp>
#include <lobatto/Topologies/detail/Sweep.hpp>

namespace lobatto::detail {

/// The team shape: a team takes a group of slabs, or of columns, with one thread for each node.
template <class Slab, class Places, class AnyTask>
struct SlabKernel {
  using Work = AnyTask;
  using Real = typename Slab::Real;
  using Thread = Worker<Real, Slab::Quadrature::size>;

  static constexpr int threads_per_slab = Slab::nodes;
  static_assert(threads_per_slab <= 256, "The team shape needs a thread for each node, so Nq is at most 16.");
  /// The smaller size, unless it leaves more than a tenth of the threads over.
  static constexpr int gpu_team_size = 128 % threads_per_slab <= 12 ? 128 : 256;
  static constexpr int scratch_per_slab = Thread::scratch_size(std::max(threads_per_slab, Work::widest_slab));

  Work task;
  Places places;
  GeometryView<Real> geometry;
  const int* order;
  Pass pass;

  [[nodiscard]] auto policy() const {
    const int team_size = on_gpu ? gpu_team_size : std::min(concurrency(), 64);
    if (team_size < threads_per_slab)
      throw Error("on a CPU the team shape needs a thread for each of a slab's " +
                  std::to_string(threads_per_slab) + " nodes, and has " + std::to_string(team_size) +
                  ": raise OMP_NUM_THREADS, up to 64");
    const int slabs_per_team = team_size / threads_per_slab;
    const auto teams = static_cast<int>((slab_count() + slabs_per_team - 1) / slabs_per_team);
    return Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<gpu_team_size>>(teams, team_size)
        .set_scratch_size(0, Kokkos::PerTeam(scratch_bytes(team_size)));
  }

  LOBATTO_INLINE void run(const TeamMember& team, typename Work::Partials& partials) const {
    run(team, team.league_rank(), partials);
  }

  LOBATTO_INLINE void run(const TeamMember& team, Index group, typename Work::Partials& partials) const {
    if constexpr (on_gpu) {
      take(team, group, partials);
    } else {
      take_in_one_copy(team, group, partials);
    }
  }

  [[nodiscard]] LOBATTO_INLINE Index slab_count() const { return Index{pass.size()} * places.count(); }

  /// Threads left over from the last whole slab get scratch of their own.
  LOBATTO_INLINE static int scratch_bytes(int team_size) {
    return (team_size + threads_per_slab - 1) / threads_per_slab * scratch_per_slab * int{sizeof(Real)};
  }

 private:
  // Another copy of the body might fuse other operations, and round differently.
  LOBATTO_OPAQUE void take_in_one_copy(const TeamMember& team, Index group,
                                       typename Work::Partials& partials) const {
    take(team, group, partials);
  }

  // No thread leaves early. Those without a slab go through the motions on the last, to reach every barrier.
  LOBATTO_INLINE void take(const TeamMember& team, Index group, typename Work::Partials& partials) const {
    const int slabs_per_team = team.team_size() / threads_per_slab;
    const int slot = team.team_rank() / threads_per_slab;
    const Index wanted = group * slabs_per_team + slot;
    const bool active = slot < slabs_per_team && wanted < slab_count();
    const Index index = active ? wanted : slab_count() - 1;

    Real* const scratch = static_cast<Real*>(team.team_shmem().get_shmem(scratch_bytes(team.team_size())));
    const Thread worker(team, team.team_rank() % threads_per_slab, scratch + Index{slot} * scratch_per_slab,
                        scratch_per_slab);
    const int element = order[pass.begin + index / places.count()];
    const Slab slab({&worker, element, element, active}, geometry);
    places.run(slab, static_cast<int>(index % places.count()), task, partials);
  }
};

}  // namespace lobatto::detail
