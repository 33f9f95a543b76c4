// A launch whose teams are all resident, and so can wait for each other. Kokkos has none, so this header, and
// no other of its folder, knows the back ends.
//
// Each has a `Crew`, which is one thread's view of the launch, and a `Cooperation<Shape, Steps>`, where
// `Shape` is any loop's kernel on the same horizontal space.
#pragma once

#include <algorithm>
#include <lobatto/Core/Error.hpp>
#include <lobatto/Core/detail/Portability.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <cooperative_groups.h>
#define LOBATTO_GPU_API(name) cuda##name
#define LOBATTO_KERNEL_ARGUMENT __grid_constant__ const
#elif defined(KOKKOS_ENABLE_HIP)
#include <hip/hip_cooperative_groups.h>
#define LOBATTO_GPU_API(name) hip##name
#define LOBATTO_KERNEL_ARGUMENT const
#else
#include <atomic>
#include <thread>
#if defined(KOKKOS_ENABLE_OPENMP)
#include <omp.h>
#endif
#endif

#if LOBATTO_TEAM_SHAPE
#include <lobatto/DataLayouts/detail/TeamWorker.hpp>
#endif

namespace lobatto::detail {

/// The most bytes that every GPU takes as a kernel's arguments. CPU teams keep to it too, so that it is
/// tested.
inline constexpr std::size_t most_argument_bytes = LOBATTO_TEAM_SHAPE ? 4096 : SIZE_MAX;

/// Shows profilers a launch that bypasses Kokkos.
template <class Launch>
void as_kokkos_kernel(const char* name, const Launch& launch) {
  if (!Kokkos::Tools::profileLibraryLoaded()) return launch();
  std::uint64_t id = 0;
  Kokkos::Tools::beginParallelFor(kernel_label(name),
                                  Kokkos::Profiling::Experimental::device_id(ExecutionSpace()), &id);
  launch();
  Kokkos::Tools::endParallelFor(id);
}

#if defined(LOBATTO_GPU_API)

struct Crew {
  TeamMember team;

  LOBATTO_INLINE static void barrier() {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    cooperative_groups::this_grid().sync();
#endif
  }
};

/// As in Kokkos's own launch, a team's shared memory starts with room for its reductions.
LOBATTO_INLINE constexpr int team_reduction_bytes(int team_size) {
  return int{sizeof(double)} * (team_size + 2);
}

template <class Shape, class Steps>
__global__ void __launch_bounds__(Shape::gpu_team_size)
    cooperative_kernel(LOBATTO_KERNEL_ARGUMENT Steps steps) {
  extern __shared__ double team_memory[];
  constexpr int size = Shape::gpu_team_size;
  steps.run(Crew{TeamMember(team_memory, team_reduction_bytes(size), Steps::scratch_bytes(size), nullptr, 0,
                            blockIdx.x, gridDim.x)});
}

inline void require_success(LOBATTO_GPU_API(Error_t) status) {
  if (status != LOBATTO_GPU_API(Success))
    throw Error(std::string("cooperative launch: ") + LOBATTO_GPU_API(GetErrorString)(status));
}

/// One team for each group of slabs, as in an ordinary loop.
template <class Shape, class Steps>
struct Cooperation {
  static Index teams_for(Index slabs, int /*runs*/) {
    constexpr int slabs_per_team = team_size / Shape::threads_per_slab;
    return (slabs + slabs_per_team - 1) / slabs_per_team;
  }

  static int resident_teams() {
    static const int teams = [] {
#if defined(KOKKOS_ENABLE_CUDA)
      const auto device = ExecutionSpace().cuda_device_prop();
#else
      const auto device = ExecutionSpace().hip_device_prop();
#endif
      if (device.cooperativeLaunch == 0) return 0;
      int each = 0;
      require_success(LOBATTO_GPU_API(OccupancyMaxActiveBlocksPerMultiprocessor)(&each, kernel(), team_size,
                                                                                 shared_bytes()));
      return each * device.multiProcessorCount;
    }();
    return teams;
  }

  static void launch(const char* name, int teams, const Steps& steps) {
#if defined(KOKKOS_ENABLE_CUDA)
    const auto stream = ExecutionSpace().cuda_stream();
#else
    const auto stream = ExecutionSpace().hip_stream();
#endif
    void* arguments[] = {const_cast<Steps*>(&steps)};
    as_kokkos_kernel(name, [&] {
      // Kokkos numbers a team's threads along y.
      require_success(LOBATTO_GPU_API(LaunchCooperativeKernel)(kernel(), dim3(teams), dim3(1, team_size),
                                                               arguments, shared_bytes(), stream));
    });
  }

 private:
  static constexpr int team_size = Shape::gpu_team_size;

  static const void* kernel() { return reinterpret_cast<const void*>(&cooperative_kernel<Shape, Steps>); }
  static int shared_bytes() { return team_reduction_bytes(team_size) + Steps::scratch_bytes(team_size); }
};

#undef LOBATTO_GPU_API
#undef LOBATTO_KERNEL_ARGUMENT

#else

/// The threads that are sure to run at the same time.
inline int simultaneous_threads() {
#if defined(KOKKOS_ENABLE_OPENMP)
  if (omp_in_parallel() == 0) return std::min(concurrency(), omp_get_thread_limit());
#endif
  return 1;
}

#if LOBATTO_TEAM_SHAPE

struct Crew {
  TeamMember team;
  std::atomic<int>* arrivals;

  // OpenMP's barrier would also wait for the threads that Kokkos has left out of all teams.
  void barrier() const {
    team.team_barrier();
    if (team.team_rank() == 0) {
      const int all_here = (arrivals->fetch_add(1) / team.league_size() + 1) * team.league_size();
      while (arrivals->load() < all_here) std::this_thread::yield();
    }
    team.team_barrier();
  }
};

/// A CPU holds so few teams that they take the groups of slabs in turns. There are two if the threads allow,
/// so that a missing barrier between teams shows.
template <class Shape, class Steps>
struct Cooperation {
  static Index teams_for(Index slabs, int /*runs*/) { return std::min<Index>(slabs, most_teams()); }
  static int resident_teams() { return simultaneous_threads() / team_size(); }

  static void launch(const char* name, int teams, const Steps& steps) {
    std::atomic<int> arrivals = 0;
    Kokkos::TeamPolicy<ExecutionSpace> policy(teams, team_size());
    policy.set_chunk_size(1).set_scratch_size(0, Kokkos::PerTeam(Steps::scratch_bytes(team_size())));
    Kokkos::parallel_for(kernel_label(name), policy,
                         [&](const TeamMember& team) { steps.run(Crew{team, &arrivals}); });
  }

 private:
  static constexpr int nodes = Shape::threads_per_slab;

  static int most_teams() { return concurrency() >= 2 * nodes ? 2 : 1; }
  static int team_size() { return std::max(nodes, std::min(concurrency() / most_teams(), 64)); }
};

#else

struct Crew {
  int thread = 0;
  int threads = 1;

  void barrier() const {
    if (threads == 1) return;
#if defined(KOKKOS_ENABLE_OPENMP)
#pragma omp barrier
#endif
  }
};

/// One parallel region, with a thread for each run of elements.
template <class Shape, class Steps>
struct Cooperation {
  static Index teams_for(Index /*slabs*/, int runs) { return runs; }
  static int resident_teams() { return simultaneous_threads(); }

  static void launch(const char* name, [[maybe_unused]] int teams, const Steps& steps) {
    as_kokkos_kernel(name, [&] {
#if defined(KOKKOS_ENABLE_OPENMP)
    // With as many threads as in Kokkos's regions, or OpenMP would resize its pool.
#pragma omp parallel num_threads(concurrency()) if (teams > 1)
      steps.run(Crew{omp_get_thread_num(), omp_get_num_threads()});
#else
      steps.run(Crew{});
#endif
    });
  }
};

#endif
#endif

}  // namespace lobatto::detail
