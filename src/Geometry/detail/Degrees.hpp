#pragma once

#include <numbers>

namespace lobatto::detail {

inline constexpr double one_degree = std::numbers::pi / 180;
inline constexpr double degrees_per_radian = 180 / std::numbers::pi;

}  // namespace lobatto::detail
