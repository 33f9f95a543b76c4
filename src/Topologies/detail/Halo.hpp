#pragma once

#include <lobatto/Topologies/detail/Partition.hpp>
#include <vector>

namespace lobatto::detail {

/// What a rank trades with others. Items, which are nodes or whole elements, go by their global numbers.
/// Both sides list them in rising order, so they agree without a word.
struct Halo {
  /// An item here and one elsewhere that need each other.
  struct Link {
    Index own;
    Index foreign;
  };
  struct Peer {
    int rank;
    Index sent;
    Index received;
  };

  Halo() = default;
  Halo(const std::vector<Link>& links, const Partition& partition, int items_per_element);

  /// The position of a foreign item in `received`.
  [[nodiscard]] int slot(Index item) const;

  std::vector<Peer> peers;
  std::vector<Index> sent;      ///< peer after peer
  std::vector<Index> received;  ///< likewise
};

}  // namespace lobatto::detail
