#pragma once

#include <lobatto/Solvers/detail/StateVector.hpp>
#include <lobatto/TimeSteppers/NewtonOptions.hpp>

namespace lobatto::detail {

/// Throws an `Error` if they make no sense.
void require_sensible(const NewtonOptions& options);

/// Says where a state has changed by more than Newton's tolerance, or nothing if it has not. Collective.
std::string unconverged(StateVector now, StateVector before, const NewtonOptions& options);

}  // namespace lobatto::detail
