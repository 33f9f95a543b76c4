#pragma once

#include <lobatto/Spaces/detail/Storage.hpp>
#include <lobatto/TimeSteppers/ImexMethod.hpp>

namespace lobatto::detail {

/// Says where a whole field has changed by more than Newton's tolerance, or nothing if it has not.
/// Collective.
std::string unconverged(const Storage& field, const Storage& before, const Newton& newton);

}  // namespace lobatto::detail
