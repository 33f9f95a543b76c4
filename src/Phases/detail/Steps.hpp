// What one launch is made of: loops, and the seam sums of their DSS.
#pragma once

#include <lobatto/Loops/detail/ElementLoop.hpp>
#include <lobatto/Phases/detail/BarrierPlan.hpp>
#include <lobatto/Phases/detail/Cooperation.hpp>

namespace lobatto::detail {

/// An ordinary loop's kernel, so the body is the same compiled copy on a CPU.
template <class Kernel>
struct LoopStep {
  Turn turn;
  Kernel kernel;

#if LOBATTO_TEAM_SHAPE
  LOBATTO_INLINE static int scratch_bytes(int team_size) { return Kernel::scratch_bytes(team_size); }

  LOBATTO_INLINE void run(const Crew& crew) const {
    typename Kernel::Work::Partials none{};
    const int slabs_per_team = crew.team.team_size() / Kernel::threads_per_slab;
    for (Index group = crew.team.league_rank(); group * slabs_per_team < kernel.slab_count();
         group += crew.team.league_size()) {
      const TeamMember team = crew.team;  // Scratch is handed out afresh from each copy.
      kernel.run(team, group, none);
      team.team_barrier();
    }
  }
#else
  void run(const Crew& crew) const {
    typename Kernel::Work::Partials none{};
    for (int run = crew.thread; run < kernel.pass.runs; run += crew.threads) kernel.run(run, none);
  }
#endif
};

/// Sums the shared nodes that a loop has left, on a rank without neighbours.
template <class Real, std::size_t Fields, int Nodes>
struct SeamStep {
  Turn turn;
  std::array<Planes<Real>, Fields> fields;
  std::span<const Seam> seams;
  CopyCode code;

  LOBATTO_INLINE static int scratch_bytes(int /*team_size*/) { return 0; }

  // Only constant indices reach `fields`, which a GPU can then leave among the arguments.
  template <std::size_t K = 0>
  LOBATTO_INLINE void run(const Crew& crew) const {
    const Planes<Real>& field = fields[K];
    const auto count = static_cast<Index>(seams.size());
#if LOBATTO_TEAM_SHAPE
    const Index size = crew.team.team_size();
    for (Index index = crew.team.league_rank() * size + crew.team.team_rank();
         index < count * field.levels * field.components; index += crew.team.league_size() * size) {
      const auto plane = static_cast<int>(index / count);
      sum(seams[index % count], field, plane / field.components, plane % field.components);
    }
#else
    for (Index k = count * crew.thread / crew.threads; k < count * (crew.thread + 1) / crew.threads; ++k)
      for (int level = 0; level < field.levels; ++level)
        for (int component = 0; component < field.components; ++component)
          sum(seams[k], field, level, component);
#endif
    if constexpr (K + 1 < Fields) run<K + 1>(crew);
  }

 private:
  LOBATTO_INLINE void sum(Seam seam, const Planes<Real>& field, int level, int component) const {
    const SlabArray<Real> values = field.values.skip(component * Nodes);
    seam.sum<Real>([&](int copy) -> Real& { return values.slab(code.element(copy), level)[code.node(copy)]; },
                   [](int /*slot*/) { return Real{0}; });
  }
};

template <class Step>
LOBATTO_INLINE void take_turn(const Step& step, const Crew& crew) {
  if constexpr (requires { step.turn; }) {
    if (!step.turn.taken) return;
    if (step.turn.after_barrier) crew.barrier();
  }
  step.run(crew);
}

/// Steps, or sequences of them, one after the other.
template <class... Steps>
struct Sequence {
  LOBATTO_INLINE static int scratch_bytes(int /*team_size*/) { return 0; }
  LOBATTO_INLINE static void run(const Crew& /*crew*/) {}
};

template <class First, class... Rest>
struct Sequence<First, Rest...> {
  First first;
  Sequence<Rest...> rest;

  LOBATTO_INLINE static int scratch_bytes(int team_size) {
    return std::max(First::scratch_bytes(team_size), Sequence<Rest...>::scratch_bytes(team_size));
  }

  LOBATTO_INLINE void run(const Crew& crew) const {
    take_turn(first, crew);
    rest.run(crew);
  }
};

inline Sequence<> sequence_of() { return {}; }

/// Calls each maker in turn, and builds its step in place.
template <class Maker, class... Makers>
auto sequence_of(const Maker& first, const Makers&... rest) {
  return Sequence<decltype(first()), decltype(rest())...>{first(), sequence_of(rest...)};
}

}  // namespace lobatto::detail
