#pragma once

#include <lobatto/Core/detail/Portability.hpp>

namespace lobatto::detail {

/// Where the values of a field lie: [element][level][component][j][i], without padding.
template <class Real>
class SlabArray {
 public:
  SlabArray() = default;
  SlabArray(Real* data, Index elements, int levels, int components, int nodes)
      : data_(data),
        element_stride_(Index{levels} * components * nodes),
        level_stride_(components * nodes),
        levels_(levels) {
    set_size(elements * element_stride_);
  }

  /// The first component of a slab. The others follow it.
  [[nodiscard]] LOBATTO_INLINE Real* slab(Index element, int level) const {
    const Index offset = element * element_stride_ + Index{level} * level_stride_;
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    if (offset < 0 || offset >= size_) Kokkos::abort("lobatto: a slab lies outside its field");
#endif
    return data_ + offset;
  }

  /// The same array without the first values of each slab, to reach later components.
  [[nodiscard]] LOBATTO_INLINE SlabArray skip(int values) const {
    SlabArray rest = *this;
    rest.data_ += values;
    return rest;
  }

  /// One level, as an array of its own.
  [[nodiscard]] SlabArray level(int k) const {
    SlabArray one = *this;
    one.data_ += Index{k} * level_stride_;
    one.levels_ = 1;
    return one;
  }

  /// The same array with its first element standing for all.
  [[nodiscard]] SlabArray repeated() const {
    SlabArray same = *this;
    same.element_stride_ = 0;
    return same;
  }

  [[nodiscard]] LOBATTO_INLINE Real* data() const { return data_; }
  [[nodiscard]] LOBATTO_INLINE int levels() const { return levels_; }
  [[nodiscard]] LOBATTO_INLINE int level_stride() const { return level_stride_; }

 private:
  mutable Real* data_ = nullptr;  // GCC keeps a read-only aggregate in memory, as Pack explains.
  Index element_stride_ = 0;
  int level_stride_ = 0;
  int levels_ = 0;
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
  Index size_ = 0;
  void set_size(Index size) { size_ = size; }
#else
  void set_size(Index /*size*/) {}
#endif
};

}  // namespace lobatto::detail
