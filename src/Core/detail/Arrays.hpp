// Flat arrays on the device and their host mirrors. One View type per element type keeps compilation short.
#pragma once

#include <algorithm>
#include <lobatto/Core/detail/Portability.hpp>
#include <string>
#include <vector>

namespace lobatto::detail {

template <class T>
using DeviceArray = Kokkos::View<T*, Kokkos::LayoutRight, MemorySpace>;

template <class T>
using HostArray = Kokkos::View<T*, Kokkos::LayoutRight, Kokkos::HostSpace>;

/// Host memory for the values of `array`, not yet copied. It is `array` itself where that can be.
template <class T>
HostArray<T> mirror_of(const DeviceArray<T>& array) {
  if constexpr (std::is_same_v<MemorySpace, Kokkos::HostSpace> && !LOBATTO_SEPARATE_MIRRORS) {
    return array;
  } else {
    return HostArray<T>(array.label() + " (host)", array.size());
  }
}

template <class T>
HostArray<T> download(const DeviceArray<T>& array) {
  const auto mirror = mirror_of(array);
  Kokkos::deep_copy(mirror, array);
  return mirror;
}

template <class T>
DeviceArray<T> upload(const std::string& label, const std::vector<T>& values) {
  const DeviceArray<T> array(label, values.size());
  const auto mirror = mirror_of(array);
  std::ranges::copy(values, mirror.data());
  Kokkos::deep_copy(array, mirror);
  return array;
}

}  // namespace lobatto::detail
