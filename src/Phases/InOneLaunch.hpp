#pragma once

#include <lobatto/Phases/detail/PhaseRunner.hpp>

namespace lobatto {

/// Runs the phases in order, with their DSS, as one launch if it can and as ordinary loops if not. The report
/// says which. It is collective if a phase is.
template <class... Phases>
LaunchReport in_one_launch(const KernelName& name, const Phases&... phases) {
  static_assert(
      sizeof...(phases) > 0 && (detail::is_phase<Phases> && ...),
      "in_one_launch takes a KernelName if you like, and then phases from slab_phase or column_phase.");
  Loop whole{};
  name.before(whole);
  return detail::PhaseRunner::run(whole.name, phases...);
}

template <class... Phases>
LaunchReport in_one_launch(const Phases&... phases) {
  return in_one_launch(KernelName{"lobatto::phases"}, phases...);
}

}  // namespace lobatto
