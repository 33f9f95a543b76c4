#pragma once

#include <functional>
#include <lobatto/Core/Communicator.hpp>
#include <lobatto/Core/Index.hpp>

namespace lobatto::detail {

/// Does `work` on each rank. If it throws an `InputError` on any, all ranks throw the one that came at the
/// least `progress`, which the work may count up as it goes.
void refuse_together(const Communicator& ranks, const std::function<void(Index& progress)>& work);

}  // namespace lobatto::detail
