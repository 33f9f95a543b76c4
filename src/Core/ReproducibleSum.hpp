// Sums whose bits do not depend on the order of their terms.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <lobatto/Core/Portability.hpp>
#include <span>

namespace lobatto {
namespace detail {

/// A double cut into digits at fixed powers of two. Digits of one place add up as integers, in any order;
/// with 28 bits each, 2³⁵ of them fit in 64 bits.
class Digits {
 public:
  static constexpr int bits = 28;
  static constexpr int places = (2046 + 52) / bits + 1;
  /// The most places that one double reaches.
  static constexpr int span = 3;

  LOBATTO_INLINE explicit Digits(double value) {
    const auto word = std::bit_cast<std::uint64_t>(value);
    const auto exponent = static_cast<unsigned>(word >> 52 & 0x7ff);
    mantissa_ = (word & (leading_one - 1)) | (exponent > 0 ? leading_one : 0);
    const unsigned top = (exponent > 0 ? exponent : 1) + 52;  // where the leading one is, or would be
    place_ = static_cast<int>(top / bits);
    shift_ = static_cast<int>(top) - place_ * bits;
    finite_ = exponent != 0x7ff;
    sign_ = word >> 63 != 0 ? -1 : 1;
  }

  [[nodiscard]] LOBATTO_INLINE bool finite() const { return finite_; }
  [[nodiscard]] LOBATTO_INLINE int highest_place() const { return place_; }
  /// The digit that lies `k` places below the highest, where k is less than `span`.
  [[nodiscard]] LOBATTO_INLINE std::int64_t below_highest(int k) const {
    const std::uint64_t digit = k == 0 ? mantissa_ >> (52 - shift_)  //
                                       : mantissa_ << (12 + shift_) << ((k - 1) * bits) >> (64 - bits);
    return sign_ * static_cast<std::int64_t>(digit);
  }
  [[nodiscard]] LOBATTO_INLINE std::int64_t at(int place) const {
    const int k = highest_place() - place;
    return k >= 0 && k < span ? below_highest(k) : 0;
  }

  /// The value of digit sums at consecutive places, from `lowest_place` up.
  static double total(std::span<const std::int64_t> sums, int lowest_place);

 private:
  static constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;

  std::uint64_t mantissa_;
  int place_;
  int shift_;  ///< of the leading one, within its digit
  int sign_;
  bool finite_;
};

}  // namespace detail

/// A running sum that gives the same bits however its terms are ordered or grouped. It is exact in the 112
/// bits below the leading bit of its largest term.
class ReproducibleSum {
 public:
  LOBATTO_INLINE void add(double term) {
    const detail::Digits digits(term);
    if (!digits.finite()) {
      non_finite_ += term;
      return;
    }
    raise_to(digits.highest_place());
    if constexpr (detail::on_gpu) {  // Only constant indices keep the sums in registers.
      for (int k = 0; k < window; ++k) sums_[k] += digits.at(lowest_place_ + k);
    } else {
      const int highest = digits.highest_place() - lowest_place_;
      for (int k = 0; k < detail::Digits::span; ++k)
        if (k <= highest) sums_[highest - k] += digits.below_highest(k);
    }
  }

  LOBATTO_INLINE void join(ReproducibleSum other) {
    raise_to(other.lowest_place_ + window - 1);
    other.raise_to(lowest_place_ + window - 1);
    for (int k = 0; k < window; ++k) sums_[k] += other.sums_[k];
    non_finite_ += other.non_finite_;
  }

  [[nodiscard]] double value() const;

 private:
  static constexpr int window = 5;

  // Places never carry into each other, so dropping the lowest loses the same digits early or late.
  LOBATTO_INLINE void raise_to(int highest_place) {
    for (; lowest_place_ + window <= highest_place; ++lowest_place_) {
      for (int k = 0; k + 1 < window; ++k) sums_[k] = sums_[k + 1];
      sums_[window - 1] = 0;
    }
  }

  std::array<std::int64_t, window> sums_{};
  int lowest_place_ = 0;
  double non_finite_ = 0;
};

}  // namespace lobatto
