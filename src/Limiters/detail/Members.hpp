#pragma once

#include <lobatto/Fields/Field.hpp>

namespace lobatto::detail {

/// Tracer k of a set, so that a lone field can stand for a set of one.
template <class AnyField>
LOBATTO_INLINE Field<typename AnyField::Value, typename AnyField::Space> member(const AnyField& tracers,
                                                                                [[maybe_unused]] int k) {
  static_assert(Number<typename AnyField::Value>, "A limiter takes scalar tracers.");
  if constexpr (Lazy<AnyField>) {
    return tracers;
  } else {
    return tracers[k];
  }
}

}  // namespace lobatto::detail
