// Which values the output files can hold, and how others become such.
#pragma once

#include <lobatto/Fields/State.hpp>

namespace lobatto::detail {

template <class V>
concept OutputValue = Number<V> || SameKind<V, UV<char>> || SameKind<V, W<char>>;

template <class X>
concept WrittenAsStored = FieldLike<X> && OutputValue<typename X::Value>;

template <Lazy X>
using ValueOf = std::remove_cvref_t<decltype(std::declval<X>()[std::declval<
    const typename std::remove_cvref_t<decltype(std::declval<X>().space())>::Slab&>()])>;

template <Lazy X>
auto in_output_frame(const X& x) {
  if constexpr (HorizontalVector<ValueOf<X>>) {
    return as<UV>(x);
  } else if constexpr (VerticalVector<ValueOf<X>>) {
    return as<W>(x);
  } else {
    return x;
  }
}

}  // namespace lobatto::detail
