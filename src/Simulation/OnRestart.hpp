#pragma once

namespace lobatto {

/// What a restart does with an option.
enum class OnRestart : char {
  fixed,      ///< The checkpoint keeps its value, and another is refused.
  kept,       ///< The checkpoint keeps its value, and another replaces it.
  forgotten,  ///< It belongs to one start of the program.
};

}  // namespace lobatto
