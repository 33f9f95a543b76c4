#pragma once

#include <lobatto/Loops/Clause.hpp>
#include <lobatto/Spaces/detail/Storage.hpp>

namespace lobatto {

/// While this is on, every loop over slabs or columns throws an `Error` if it leaves a non-finite value in a
/// field that had none, naming kernel, field and place. It is slow. LOBATTO_CHECK_EVERY_KERNEL=1 turns it on
/// from the start.
void check_every_kernel(bool on);

namespace detail {

bool checks_every_kernel();

/// Examines what a kernel has captured, before and after its launch.
class KernelCheck {
 public:
  /// Throws if something belongs to another space of the same type. Other types do not compile together.
  KernelCheck(const Loop& loop, const Grid& grid, const Extrusion* columns,
              std::span<const Shared* const> captured);

  void after() const;

 private:
  const char* kernel_;
  std::vector<const Storage*> finite_before_;
};

}  // namespace detail
}  // namespace lobatto
