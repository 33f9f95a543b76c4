// Where the steps of one launch must wait for each other.
#pragma once

#include <lobatto/Core/Config.hpp>
#include <optional>

namespace lobatto::detail {

/// What the work on one slab may read and write.
enum class Reach { own_level, own_element, anywhere };

struct Footprint {
  Reach reach;
  int slabs_per_element = 1;
};

/// A step's place in the launch.
struct Turn {
  bool taken = false;
  bool after_barrier = false;
};

class BarrierPlan {
 public:
  Turn add(Footprint next) {
    const bool waits = last_ && !stays_with_its_team(*last_, next);
    barriers_ += waits ? 1 : 0;
    last_ = next;
    return {true, waits};
  }

  [[nodiscard]] int barriers() const { return barriers_; }

 private:
  // This is transitive, so it is enough to compare each step with the one before.
  static bool stays_with_its_team(Footprint a, Footprint b) {
    if (a.reach == Reach::anywhere || b.reach == Reach::anywhere) return false;
    // A CPU thread has whole elements, the same in every loop. Teams may share an element's levels.
    if (!LOBATTO_TEAM_SHAPE) return true;
    if (a.slabs_per_element != b.slabs_per_element) return false;
    return a.slabs_per_element == 1 || (a.reach == Reach::own_level && b.reach == Reach::own_level);
  }

  std::optional<Footprint> last_;
  int barriers_ = 0;
};

}  // namespace lobatto::detail
