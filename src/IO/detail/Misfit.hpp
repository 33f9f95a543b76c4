#pragma once

#include <lobatto/IO/detail/HeaderText.hpp>

namespace lobatto::detail {

/// How far a stored height of a column may be off. Another maths library rounds stretched levels otherwise.
double height_round_off(double bottom, double top);

/// Why a checkpoint cannot fill the fields that `wanted` describes. It is empty if it can.
std::string misfit(const FullHeader& stored, const FullHeader& wanted);

}  // namespace lobatto::detail
