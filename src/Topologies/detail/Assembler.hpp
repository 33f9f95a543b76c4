// Gives every copy of a shared node the sum of all its copies, added in one global order and without atomics.
#pragma once

#include <array>
#include <deque>
#include <lobatto/DataLayouts/detail/SlabArray.hpp>
#include <lobatto/Topologies/detail/Exchange.hpp>
#include <lobatto/Topologies/detail/SharedNodes.hpp>
#include <lobatto/Topologies/detail/Sweep.hpp>
#include <span>

namespace lobatto::detail {

/// The values of one field. A plane is one component on one level.
template <class Real>
struct Planes {
  SlabArray<Real> values;
  int levels = 0;
  int components = 0;
};

/// A copy on this rank, in 31 bits: the element above the node.
struct CopyCode {
  int node_bits;

  [[nodiscard]] constexpr int encode(int element, int node) const { return element << node_bits | node; }
  [[nodiscard]] constexpr int element(int code) const { return code >> node_bits; }
  [[nodiscard]] constexpr int node(int code) const { return code & ((1 << node_bits) - 1); }
};

/// The copies of a node that is summed after the loop: codes, then `none`. Slot n of the halo is −2 − n.
struct Seam {
  static constexpr int none = -1;
  std::array<int, Copies<Index>::capacity> copies;

  /// Gives this rank's copies, `own(code)`, the sum of all. `halo(slot)` is another rank's.
  template <class Real, class Own, class Received>
  LOBATTO_INLINE void sum(const Own& own, const Received& halo) const {
    Real total = -Real{0};  // Unlike +0, it changes no sum.
    for (const int copy : copies)
      if (copy != none) total += copy >= 0 ? own(copy) : halo(-2 - copy);
    for (const int copy : copies)
      if (copy >= 0) own(copy) = total;
  }
};

template <class Real>
class Assembler {
 public:
  using Fields = std::span<const Planes<Real>>;

  Assembler(Communicator communicator, const SharedNodes& shared, const Sweep& sweep);

  /// Sums the nodes whose last copy lies in this block, while it is in cache. The CPU thread that has just
  /// computed the block calls it. Nodes that another thread or rank touches are left as seams.
  void sum_block(Fields fields, int block) const;

  /// Sends the border's values.
  void start(Fields fields) const;
  /// Sums the seams. Several assemblies may be under way, and finish in the order of their start.
  void finish(Fields fields) const;

  /// For a kernel that sums the seams itself, in place of `start` and `finish`, where there is no halo.
  [[nodiscard]] std::span<const Seam> seams() const { return {seams_.data(), seams_.size()}; }
  [[nodiscard]] CopyCode code() const { return code_; }

 private:
  template <std::size_t N>
  using ByBlock = std::vector<std::array<int, N>>;

  Communicator communicator_;
  std::vector<Halo::Peer> peers_;
  int nodes_;
  int nq_;
  CopyCode code_;
  std::vector<int> step_from_;  ///< by node: along an edge, from either end of its inner nodes

  ByBlock<2> edges_;  ///< the copies of each edge's first inner node
  ByBlock<4> vertices_;
  std::vector<int> first_edge_;
  std::vector<int> first_vertex_;
  DeviceArray<Seam> seams_;
  DeviceArray<int> sent_;

  mutable std::deque<Exchange<Real>> exchanges_;
  mutable std::size_t started_ = 0;
  mutable std::size_t finished_ = 0;
};

}  // namespace lobatto::detail
