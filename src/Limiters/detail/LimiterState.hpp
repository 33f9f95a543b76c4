#pragma once

#include <lobatto/Core/Communicator.hpp>
#include <lobatto/Core/detail/Arrays.hpp>
#include <lobatto/Core/detail/Handle.hpp>

namespace lobatto::detail {

struct LimiterFailures {
  Index unconverged;
  Index emptied;

  void join(const LimiterFailures& other) {
    unconverged += other.unconverged;
    emptied += other.emptied;
  }
};

/// What the copies of a limiter share, whatever its space.
struct LimiterState : Shared {
  LimiterState(int tracer_count, int levels, int passes);

  void require_tracers(const std::string& label, int count) const;
  void require_bounds() const;
  [[noreturn]] void refuse_tracer(int k) const;
  [[nodiscard]] LimiterFailures failures_on(const Communicator& ranks) const;

  int tracers;
  int bounds_per_element;
  DeviceArray<LimiterFailures> failures;
  mutable bool has_bounds = false;
};

}  // namespace lobatto::detail
