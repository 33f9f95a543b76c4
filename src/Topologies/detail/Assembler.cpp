#include <bit>
#include <cmath>
#include <lobatto/Topologies/detail/Assembler.hpp>
#include <numeric>

namespace lobatto::detail {
namespace {

/// Finds the block after which a thread may sum a shared node by itself.
class BlockFinder {
 public:
  BlockFinder(const SharedNodes& shared, const Sweep& sweep)
      : shared_(&shared), sweep_(&sweep), position_(sweep.order.size()) {
    for (int position = 0; position < sweep.whole.end; ++position)
      position_[sweep.order[position]] = position;
  }

  std::optional<int> operator()(const Copies<Index>& group) const {
    if (LOBATTO_TEAM_SHAPE) return std::nullopt;
    if (!shared_->owns(group[0]) || !shared_->owns(group[group.size() - 1])) return std::nullopt;
    int last = 0;
    for (const Index node : group) last = std::max(last, position(node));
    const Pass& pass = last < sweep_->border.end ? sweep_->border : sweep_->interior;
    const int block = pass.block_of(last);
    const int run_begin = pass.block_begin(pass.run_begin(pass.run_of(block)));
    for (const Index node : group)
      if (position(node) >= pass.begin && position(node) < run_begin) return std::nullopt;
    return block;
  }

 private:
  [[nodiscard]] int position(Index node) const { return position_[shared_->local_element(node)]; }

  const SharedNodes* shared_;
  const Sweep* sweep_;
  std::vector<int> position_;
};

struct Scheduled {
  int block;
  Seam codes;
};

/// Sorts groups of N copies by block, and returns where each block's groups begin.
template <std::size_t N>
std::vector<int> sort_by_block(const std::vector<Scheduled>& groups, int blocks,
                               std::vector<std::array<int, N>>& sorted) {
  std::vector<int> first(blocks + 1);
  for (const Scheduled& group : groups) ++first[group.block + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  sorted.resize(groups.size());
  std::vector<int> next = first;
  for (const Scheduled& group : groups)
    std::copy_n(group.codes.copies.begin(), N, sorted[next[group.block]++].begin());
  return first;
}

/// Planes of one field that lie at equal distances.
template <class Real>
struct Stack {
  SlabArray<Real> values;
  int planes;
  Index stride;
};

/// Sums `length` nodes from each group of copies onwards. Copies are decoded once for the whole stack.
template <class Real, std::size_t N, class Length>
void sum_groups(Stack<Real> stack, std::span<const std::array<int, N>> groups, Length length, CopyCode code,
                const int* step_from) {
  for (const auto& group : groups) {
    std::array<Real*, N> copies;
    std::array<Index, N> steps;
    for (std::size_t k = 0; k < N; ++k) {
      copies[k] = stack.values.slab(code.element(group[k]), 0) + code.node(group[k]);
      steps[k] = step_from[code.node(group[k])];
    }
    for (Index plane = 0; plane < stack.planes; ++plane) {
      for (int i = 0; i < length; ++i) {
        const auto copy = [&](std::size_t k) -> Real& {
          return copies[k][plane * stack.stride + i * steps[k]];
        };
        Real total = copy(0);
        for (std::size_t k = 1; k < N; ++k) total += copy(k);
        for (std::size_t k = 0; k < N; ++k) copy(k) = total;
      }
    }
  }
}

template <int N>
using Constant = std::integral_constant<int, N>;

/// Calls f with a length, which is a constant if it is one of those listed.
template <int... Usual, class F>
void with_length(int length, const F& f) {
  if (!((length == Usual && (f(Constant<Usual>{}), true)) || ...)) f(length);
}

/// For the first and last inner node of each edge, the step towards the other; zero for all other nodes.
std::vector<int> steps_along_edges(int nq) {
  std::vector<int> steps(static_cast<std::size_t>(nq) * nq);
  if (nq < 3) return steps;
  const std::array<std::pair<int, int>, 4> edges{{{0, 1}, {0, nq}, {nq - 1, nq}, {nq * (nq - 1), 1}}};
  for (const auto& [corner, step] : edges) {
    steps[corner + (nq - 2) * step] = -step;
    steps[corner + step] = step;
  }
  return steps;
}

/// As many fields as travel in one kernel's arguments.
template <class Real>
struct Batch {
  static constexpr int capacity = 16;

  struct Plane {
    SlabArray<Real> values;
    int level;
    CopyCode code;

    LOBATTO_INLINE Real& operator[](int copy) const {
      return values.slab(code.element(copy), level)[code.node(copy)];
    }
  };

  // Only constant indices reach `fields`, which a GPU can then leave among the arguments.
  template <int K = 0>
  [[nodiscard]] LOBATTO_INLINE Plane plane(int index) const {
    const Planes<Real>& field = fields[K];
    if constexpr (K + 1 < capacity)
      if (index >= field.levels * field.components)
        return plane<K + 1>(index - field.levels * field.components);
    return {field.values.skip(index % field.components * nodes), index / field.components, code};
  }

  std::array<Planes<Real>, capacity> fields{};
  int nodes = 0;
  CopyCode code{};
  Index first_plane = 0;  ///< of this batch, among those of all fields
  Index width = 0;        ///< the planes of all fields
};

template <class Real>
struct PackBorder {
  Batch<Real> batch;
  DeviceArray<int> items;
  Real* buffer;

  LOBATTO_INLINE void operator()(Index index) const {
    const Index item = index % items.size();
    const auto plane = static_cast<int>(index / items.size());
    buffer[item * batch.width + batch.first_plane + plane] = batch.plane(plane)[items(item)];
  }
};

template <class Real>
struct SumSeams {
  Batch<Real> batch;
  DeviceArray<Seam> items;
  const Real* buffer;

  LOBATTO_INLINE void operator()(Index index) const {
    const Seam seam = items(index % items.size());
    const auto plane = static_cast<int>(index / items.size());
    const auto own = batch.plane(plane);
    seam.sum<Real>([&](int copy) -> Real& { return own[copy]; },
                   [&](int slot) { return buffer[slot * batch.width + batch.first_plane + plane]; });
  }
};

template <class Real>
Index plane_count(std::span<const Planes<Real>> fields) {
  Index count = 0;
  for (const Planes<Real>& field : fields) count += Index{field.levels} * field.components;
  return count;
}

/// Runs a kernel on each of its items in each plane.
template <class Kernel, class Real>
void launch(const char* name, Kernel kernel, std::span<const Planes<Real>> fields) {
  kernel.batch.width = plane_count(fields);
  while (!fields.empty() && kernel.items.size() > 0) {
    const auto some = fields.first(std::min<std::size_t>(fields.size(), Batch<Real>::capacity));
    std::ranges::copy(some, kernel.batch.fields.begin());
    const IndexPolicy range(0, plane_count(some) * static_cast<Index>(kernel.items.size()));
    Kokkos::parallel_for(kernel_label(name), with_light_arguments(range), kernel);
    kernel.batch.first_plane += plane_count(some);
    fields = fields.subspan(some.size());
  }
}

}  // namespace

template <class Real>
Assembler<Real>::Assembler(Communicator communicator, const SharedNodes& shared, const Sweep& sweep)
    : communicator_(std::move(communicator)),
      peers_(shared.halo.peers),
      nodes_(shared.nodes_per_element),
      nq_(static_cast<int>(std::lround(std::sqrt(nodes_)))),
      code_{static_cast<int>(std::bit_width(static_cast<unsigned>(nodes_ - 1)))},
      step_from_(steps_along_edges(nq_)) {
  const auto encode = [&](Index node) {
    return shared.owns(node) ? code_.encode(shared.local_element(node), static_cast<int>(node % nodes_))
                             : -2 - shared.halo.slot(node);
  };
  const auto on_side = [&](Index i) { return i == 0 || i == nq_ - 1; };
  const BlockFinder block_of(shared, sweep);
  std::vector<Scheduled> edges;
  std::vector<Scheduled> vertices;
  std::vector<Seam> seams;
  for (const Copies<Index>& group : shared.groups) {
    Seam codes{};
    codes.copies.fill(Seam::none);
    std::ranges::transform(group, codes.copies.begin(), encode);
    const auto block = block_of(group);
    const Index node = group[0] % nodes_;
    const bool at_corner = on_side(node % nq_) && on_side(node / nq_);
    if (!block || (at_corner && group.size() != 4)) {
      seams.push_back(codes);
    } else if (at_corner) {
      vertices.push_back({*block, codes});
    } else if (step_from_[node] > 0) {  // An edge's first pair stands for all, as they share their block.
      edges.push_back({*block, codes});
    }
  }
  const int blocks = sweep.border.blocks() + sweep.interior.blocks();
  first_edge_ = sort_by_block(edges, blocks, edges_);
  first_vertex_ = sort_by_block(vertices, blocks, vertices_);
  seams_ = upload("lobatto::seams", seams);

  std::vector<int> sent(shared.halo.sent.size());
  std::ranges::transform(shared.halo.sent, sent.begin(), encode);
  sent_ = upload("lobatto::border nodes", sent);
}

template <class Real>
void Assembler<Real>::sum_block(Fields fields, int block) const {
  const std::span edges(edges_.data() + first_edge_[block], edges_.data() + first_edge_[block + 1]);
  const std::span vertices(vertices_.data() + first_vertex_[block],
                           vertices_.data() + first_vertex_[block + 1]);
  const auto sum = [&](const Stack<Real>& stack) {
    with_length<1, 2, 3, 6>(nq_ - 2,
                            [&](auto length) { sum_groups(stack, edges, length, code_, step_from_.data()); });
    sum_groups(stack, vertices, Constant<1>{}, code_, step_from_.data());
  };
  for (const auto& [values, levels, components] : fields) {
    if (levels == 1 || values.level_stride() == components * nodes_) {
      sum({values, levels * components, nodes_});
    } else {  // The field is some of a storage's components.
      for (int c = 0; c < components; ++c) sum({values.skip(c * nodes_), levels, values.level_stride()});
    }
  }
}

template <class Real>
void Assembler<Real>::start(Fields fields) const {
  if (started_ == exchanges_.size()) exchanges_.emplace_back(communicator_, peers_);
  Exchange<Real>& exchange = exchanges_[started_++];
  const Batch<Real> batch{{}, nodes_, code_};
  launch("lobatto::dss: pack border", PackBorder<Real>{batch, sent_, exchange.outgoing(plane_count(fields))},
         fields);
  exchange.start();
}

template <class Real>
void Assembler<Real>::finish(Fields fields) const {
  Exchange<Real>& exchange = exchanges_[finished_++];
  if (finished_ == started_) finished_ = started_ = 0;
  const Batch<Real> batch{{}, nodes_, code_};
  launch("lobatto::dss: sum seams", SumSeams<Real>{batch, seams_, exchange.finish()}, fields);
}

template class Assembler<float>;
template class Assembler<double>;

}  // namespace lobatto::detail
