#pragma once

#include <functional>
#include <lobatto/Core/Communicator.hpp>
#include <lobatto/Core/Index.hpp>

namespace lobatto::detail {

/// Gives every rank the text of the one that has a text at the least `progress`, or of the lowest among
/// several. It is empty if all are. Collective.
std::string earliest_text(const Communicator& ranks, const std::string& text, Index progress = 0);

/// Does `work` on each rank. If it throws an `InputError` on any, all ranks throw the one that came at the
/// least `progress`, which the work may count up as it goes.
void refuse_together(const Communicator& ranks, const std::function<void(Index& progress)>& work);

}  // namespace lobatto::detail
