// What indexing a field with a column gives.
#pragma once

#include <lobatto/Fields/detail/Loaded.hpp>

namespace lobatto::detail {

/// A right-hand side whose levels must be computed in order, such as a scan. It has `Direction`, and
/// `cursor(column)` gives a function to call with each level's slab in turn.
template <class X>
concept Sequential = X::is_sequential;

template <class X>
struct AnyOrder {
  const X* x;

  template <class Slab>
  LOBATTO_INLINE auto operator()(const Slab& s) const {
    return evaluate(*x, s);
  }
};

/// A field's values in one column: an expression, and a place to assign one to. Unlike the field it owns
/// nothing, so a kernel can build expressions of it at no cost.
template <class V, class Slab>
class InColumn : public ExpressionBase {
  using Real = typename Slab::Real;

 public:
  using Value = V;
  using Level = Slab;
  static constexpr bool in_kernel = true;

  LOBATTO_INLINE InColumn(const typename Slab::Column& column, Real* lowest, int stride)
      : column_(&column), lowest_(lowest), stride_(stride) {}
  InColumn(const InColumn&) = default;
  ~InColumn() = default;

  template <class AnySlab>
  LOBATTO_INLINE auto operator[](const AnySlab& s) const {
    static_assert(OnLevel<AnySlab>, "The index of a column's values is the slab of a level.");
    require_compatible<Slab, AnySlab>();
    return Loaded<V, AnySlab>(s, place(level_of(s)));
  }

  /// The same room, for values with no more components.
  template <class Other>
  [[nodiscard]] LOBATTO_INLINE InColumn<Other, Slab> holding() const {
    return {*column_, lowest_, stride_};
  }

  LOBATTO_INLINE friend Real* place_of(const InColumn& x, int level) { return x.place(level); }

  /// Sets all levels, as if the right-hand side were read whole first.
  // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)
  template <class X>
  LOBATTO_INLINE InColumn operator=(X x) const {
    static_assert(!OnLevelNodes<X>, "One level's values cannot fill a column: assign them to field[s].");
    require_own(*column_);
    if constexpr (Sequential<X>) {
      fill<typename X::Direction, (X::reach + 1) / 2>(x.cursor(*column_));
    } else {
      require_closed<X>();
      fill<Upwards, Traits<X>::reach / 2>(AnyOrder<X>{&x});
    }
    return *this;
  }
  LOBATTO_INLINE InColumn operator=(const InColumn& x) const { return operator= <InColumn>(x); }
  // NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

#define LOBATTO_UPDATE(op)                        \
  template <class X>                              \
  LOBATTO_INLINE void operator op##=(X x) const { \
    *this = *this op x;                           \
  }
  LOBATTO_UPDATE(+)
  LOBATTO_UPDATE(-)
  LOBATTO_UPDATE(*)
  LOBATTO_UPDATE(/)
#undef LOBATTO_UPDATE

 private:
  [[nodiscard]] LOBATTO_INLINE Real* place(int level) const { return lowest_ + Index{level} * stride_; }

  /// Holds each result back for `Delay` levels, until no stencil needs the value that it replaces.
  template <class Direction, int Delay, class Cursor>
  LOBATTO_INLINE void fill(Cursor next) const {
    const LevelRange<Slab, Direction> levels(*column_);
    if constexpr (Delay == 0) {
      for (const Slab s : levels) store_as<V>(s, place(level_of(s)), next(s));
    } else {
      Rebind<V, typename Slab::Pack> held[Delay]{};
      for (int n = 0; n < levels.size() + Delay; ++n) {
        const int level = levels.begin().level + n * Direction::step;
        const auto due = held[0];
        for (int k = 1; k < Delay; ++k) held[k - 1] = held[k];
        if (n < levels.size()) {
          const Slab s(*column_, level);
          held[Delay - 1] = componentwise([](const auto& x) { return pack_of(x); }, as_stored<V>(s, next(s)));
        }
        if (n < Delay) continue;
        const Slab s(*column_, level - Delay * Direction::step);
        SlabMemory<Slab>::store(s, place(level_of(s)),
                                componentwise([&](const auto& pack) { return NodeValue(pack, s); }, due));
      }
    }
  }

  const typename Slab::Column* column_;
  Real* lowest_;
  int stride_;
};

}  // namespace lobatto::detail
