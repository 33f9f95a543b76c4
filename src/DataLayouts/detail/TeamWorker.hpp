// The team shape: a thread owns one node, and reads its neighbours' values from team scratch.
#pragma once

#include <lobatto/DataLayouts/detail/Pack.hpp>

namespace lobatto::detail {

using TeamMember = Kokkos::TeamPolicy<ExecutionSpace>::member_type;

/// One of the `Threads` threads of a slab. Every thread of the team must make the same calls.
template <class Real, int Threads>
class TeamWorker {
 public:
  /// The calling thread's share of `Count` nodes.
  template <int Count>
  using Share = Pack<Real, (Count + Threads - 1) / Threads, 1>;

  /// The scratch for one slab of up to `count` nodes: two buffers of two values a node.
  static constexpr int scratch_size(int count) { return 4 * count; }

  LOBATTO_INLINE TeamWorker(const TeamMember& team, int thread, Real* scratch, int scratch_size)
      : team_(&team), thread_(thread), buffer_(scratch), other_buffer_(scratch + scratch_size / 2) {}

  /// Whether this thread speaks for its slab where only one may.
  [[nodiscard]] LOBATTO_INLINE bool leads() const { return thread_ == 0; }

  /// Whether any thread of the team, on any of its slabs, says yes.
  [[nodiscard]] LOBATTO_INLINE bool any(bool yes) const {
    int votes = yes ? 1 : 0;
    team_->team_reduce(Kokkos::Sum<int>(votes));
    return votes > 0;
  }

  /// Calls `visit(lane, node)` for the nodes that this thread owns.
  template <int Count, class Visit>
  LOBATTO_INLINE void for_each_node(const Visit& visit) const {
    for (int lane = 0; lane < Share<Count>::size; ++lane) {
      const int node = thread_ + lane * Threads;
      if (Count % Threads == 0 || node < Count) visit(lane, node);
    }
  }

  template <int Count>
  LOBATTO_INLINE Share<Count> load(const Real* values) const {
    return generate<Count>([&](int node) { return values[node]; });
  }

  template <int Count>
  LOBATTO_INLINE void store(Real* values, const Share<Count>& pack) const {
    for_each_node<Count>([&](int lane, int node) { values[node] = pack.registers[lane]; });
  }

  template <class D, class P>
  LOBATTO_INLINE Derivatives<P> differentiate(const P& f, const P& g) const {
    constexpr int n = D::rows;
    const Real* const fs = share<n * n>(f, g);
    const Real* const gs = &f == &g ? fs : fs + n * n;
    return {generate<n * n>([&](int node) {
              return apply_row<D, 1>(node % n, [&](int i) { return fs[node / n * n + i]; });
            }),
            generate<n * n>([&](int node) {
              return apply_row<D, 2>(node / n, [&](int j) { return gs[j * n + node % n]; });
            })};
  }

  /// Applies a matrix along both directions. Repeating the first pass in each thread saves a barrier.
  template <class M, class P>
  LOBATTO_INLINE Share<M::rows * M::rows> resample(const P& f) const {
    const Real* const fs = share<M::columns * M::columns>(f, f);
    return generate<M::rows * M::rows>([&](int node) {
      return apply_row<M, 2>(node / M::rows, [&](int j) {
        return apply_row<M, 1>(node % M::rows, [&](int i) { return fs[j * M::columns + i]; });
      });
    });
  }

  /// Combines a slab's nodes by folding its upper half onto its lower, again and again.
  template <int Count, class Operation>
  LOBATTO_INLINE Real fold(const Operation& operation, Real /*identity*/, const Share<Count>& pack) const {
    return fold_nodes<Count, 0, 1>(operation, share<Count>(pack, pack)).registers[0];
  }

 private:
  template <int Count, class F>
  LOBATTO_INLINE Share<Count> generate(const F& value_at) const {
    Share<Count> pack;
    for (int lane = 0; lane < Share<Count>::size; ++lane) {
      const int node = thread_ + lane * Threads;
      pack.registers[lane] = value_at(Count % Threads == 0 || node < Count ? node : Count - 1);
    }
    return pack;
  }

  /// Shows f, and g behind it unless that is f, to the slab's other threads. Taking the two buffers in turns
  /// needs no second barrier: whoever writes one again has passed the next barrier, so all have read it.
  template <int Count>
  LOBATTO_INLINE const Real* share(const Share<Count>& f, const Share<Count>& g) const {
    buffer_ = std::exchange(other_buffer_, buffer_);
    store<Count>(buffer_, f);
    if (&f != &g) store<Count>(buffer_ + Count, g);
    team_->team_barrier();
    return buffer_;
  }

  template <class Matrix, int Direction>
  static constexpr auto entries_by_term() {
    std::array<Real, Matrix::rows * Matrix::columns> entries{};
    for (int i = 0; i < Matrix::rows; ++i)
      for (int m = 0; m < Matrix::columns; ++m)
        entries[i * Matrix::columns + m] =
            static_cast<Real>(Matrix::entry(i, column_of_term<Matrix, Direction>(i, m)));
    return entries;
  }

  template <class Matrix, int Direction, class F>
  LOBATTO_INLINE static Real apply_row(int i, const F& value_at) {
    static constexpr auto entries = entries_by_term<Matrix, Direction>();
    const Real* const row = &entries[i * Matrix::columns];
    Real sum = row[0] * value_at(column_of_term<Matrix, Direction>(i, 0));
    for (int m = 1; m < Matrix::columns; ++m)
      sum += row[m] * value_at(column_of_term<Matrix, Direction>(i, m));
    return sum;
  }

  /// The fold of nodes Node, Node + Stride, Node + 2 Stride and so on.
  template <int Count, int Node, int Stride, class Operation>
  LOBATTO_INLINE static Share<1> fold_nodes(const Operation& operation, const Real* values) {
    if constexpr (Node + Stride < Count) {
      return operation(fold_nodes<Count, Node, 2 * Stride>(operation, values),
                       fold_nodes<Count, Node + Stride, 2 * Stride>(operation, values));
    } else {
      return {{values[Node]}};
    }
  }

  const TeamMember* team_;
  int thread_;
  mutable Real* buffer_;
  mutable Real* other_buffer_;
};

}  // namespace lobatto::detail
