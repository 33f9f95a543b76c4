// A tuple that kernels can use, and that compiles faster than the standard one.
#pragma once

#include <lobatto/Core/detail/Portability.hpp>
#include <utility>

namespace lobatto::detail {

template <int N>
using Indices = std::make_integer_sequence<int, N>;

template <int... I>
using IndexList = std::integer_sequence<int, I...>;

template <int I, class T>
struct Item {
  T value;
};

template <int I, class T>
LOBATTO_INLINE constexpr T& item(Item<I, T>& tuple) {
  return tuple.value;
}

template <int I, class T>
LOBATTO_INLINE constexpr const T& item(const Item<I, T>& tuple) {
  return tuple.value;
}

template <class List, class... T>
struct Items;

template <int... I, class... T>
struct Items<IndexList<I...>, T...> : Item<I, T>... {};

template <class... T>
struct Tuple : Items<Indices<sizeof...(T)>, T...> {
  static constexpr int size = sizeof...(T);
};

template <class... T>
LOBATTO_INLINE constexpr Tuple<T...> tuple_of(const T&... values) {
  return {{{values}...}};
}

template <int I, class First, class... Rest>
LOBATTO_INLINE constexpr auto& nth(First& first, Rest&... rest) {
  if constexpr (I == 0) {
    return first;
  } else {
    return nth<I - 1>(rest...);
  }
}

}  // namespace lobatto::detail
