// A tendency finds stale values in dy, so one that adds to a field, or leaves one out, is silently wrong. The
// first that a stepper calls finds NaNs instead, which show in its result.
#pragma once

#include <lobatto/Solvers/detail/StateVector.hpp>

namespace lobatto::detail {

/// Fills dy with NaN and returns true, unless that would blind `check_every_kernel`.
bool spoil(StateVector dy);

/// Throws if the stage that has followed is not finite. Collective.
void require_set(StateVector stage, StateVector named_after);

}  // namespace lobatto::detail
