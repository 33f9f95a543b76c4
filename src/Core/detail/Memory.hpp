#pragma once

#include <lobatto/Core/Communicator.hpp>
#include <string>

namespace lobatto::detail {

/// Throws an `InputError` that names `what` unless every rank has room for its `bytes` where fields live.
/// Collective, since the ranks of a node share its memory.
void require_memory(const Communicator& communicator, double bytes, const std::string& what);

/// The most host memory that this rank has held.
double peak_memory_bytes();

}  // namespace lobatto::detail
