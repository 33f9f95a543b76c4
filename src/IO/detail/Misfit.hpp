#pragma once

#include <lobatto/IO/detail/HeaderText.hpp>

namespace lobatto::detail {

/// Why a checkpoint cannot fill the fields that `wanted` describes. It is empty if it can.
std::string misfit(const FullHeader& stored, const FullHeader& wanted);

}  // namespace lobatto::detail
