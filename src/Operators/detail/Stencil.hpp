// What the vertical operators share. A team's slabs lie on different levels, and an operand may hold a
// barrier. So a stencil first evaluates all that it may need, on levels clamped to the column, and only then
// branches.
#pragma once

#include <lobatto/Fields/Pointwise.hpp>
#include <lobatto/Operators/Boundaries.hpp>

namespace lobatto::detail {

template <class Slab>
inline constexpr bool on_faces = Slab::stagger == Stagger::faces;

/// The kind of slab that lies this many half levels from another.
template <class Slab, int Offset = 1>
using SlabAt = LevelSlab<typename Slab::Horizontal,
                         on_faces<Slab> == (Offset % 2 == 0) ? Stagger::faces : Stagger::centres>;

/// The number of that level, which may lie outside the column.
template <int Offset, class Slab>
LOBATTO_INLINE int level_at(const Slab& s) {
  constexpr int from = on_faces<Slab> ? 0 : 1;
  constexpr int to = on_faces<SlabAt<Slab, Offset>> ? 0 : 1;
  return level_of(s) + (from + Offset - to) / 2;
}

/// That slab, or the nearest in the column.
template <int Offset, class Slab>
LOBATTO_INLINE SlabAt<Slab, Offset> slab_at(const Slab& s) {
  using Other = SlabAt<Slab, Offset>;
  int level = level_at<Offset>(s);
  if constexpr (Offset < (on_faces<Slab> ? 0 : -1)) level = level < 0 ? 0 : level;
  if constexpr (Offset > (on_faces<Slab> ? 0 : 1)) {
    const int last = LevelRange<Other>(s.column()).size() - 1;
    level = level > last ? last : level;
  }
  return {s.column(), level};
}

/// A value from `Offset` half levels above, component for component, on this slab.
template <int Offset, class Slab, class V>
LOBATTO_INLINE auto brought_to(const Slab& s, const V& value) {
  return seen_from_below<Offset>(
      componentwise([&](const auto& x) { return NodeValue(pack_of(x), s); }, value));
}

template <int Offset, class X, class Slab>
LOBATTO_INLINE auto sample(const X& x, const Slab& s) {
  return brought_to<Offset>(s, evaluate(x, slab_at<Offset>(s)));
}

template <class V>
LOBATTO_INLINE auto zeros_of(const V& value) {
  return componentwise([](const auto& x) { return zero_like(x); }, value);
}

/// An end of the column, known by the direction into the column.
template <int Inward>
struct End {
  static constexpr int inward = Inward;

  /// How many levels lie between a slab and the end.
  template <class Slab>
  LOBATTO_INLINE static int distance(const Slab& s) {
    return Inward > 0 ? level_of(s) : level_count(s) - 1 - level_of(s);
  }

  template <class Slab>
  LOBATTO_INLINE static typename Slab::Column::Face face(const Slab& s) {
    return {s.column(), Inward > 0 ? 0 : s.column().cells()};
  }
};

using Bottom = End<+1>;
using Top = End<-1>;

template <class Condition, template <class> class Kind>
inline constexpr bool sets = false;
template <class V, template <class> class Kind>
inline constexpr bool sets<Kind<V>, Kind> = true;

template <class Condition>
inline constexpr bool extrapolates = std::is_same_v<Condition, Extrapolate>;

template <class Condition>
inline constexpr bool is_given = !std::is_same_v<Condition, NoCondition>;

template <class Condition>
struct ValueOfCondition : std::type_identity<Zero> {};
template <template <class> class Kind, class V>
struct ValueOfCondition<Kind<V>> : std::type_identity<V> {};

struct Unchanged {
  template <class V>
  LOBATTO_INLINE V operator()(const V& value) const {
    return value;
  }
};

/// A condition's value on an end face, after `prepare`, as one of the kind and on the slab of `like`. A
/// matrix is the linear part of its operator, so for a matrix it is zero.
template <class Condition, class Face, class Like, class Prepare = Unchanged>
LOBATTO_INLINE Like prescribed(const Condition& condition, const Face& face, const Like& like,
                               const Prepare& prepare = {}) {
  if constexpr (BandRow<Like> || std::is_same_v<decltype(condition.value), Zero>) {
    return zeros_of(like);
  } else {
    require_closed<decltype(condition.value)>();
    const auto value = prepare(lift(face, evaluate(condition.value, face)));
    using V = std::remove_const_t<decltype(value)>;
    if constexpr (Vector<Like> && Vector<V>) {
      return brought_to<0>(slab_of(like), on_axes<Like::axes>(in_basis<Like::basis>(value)));
    } else if constexpr (VerticalVector<Like> && Scalar<V>) {
      return brought_to<0>(slab_of(like), vertical(in_basis<Like::basis>(W{value})));
    } else {
      static_assert(SameKind<V, Like>, "The boundary condition's value is not of the kind that it replaces.");
      return brought_to<0>(slab_of(like), value);
    }
  }
}

/// Puts a condition's value in place of the result at an end.
template <class AnEnd, class V, class Condition, class Slab, class Prepare = Unchanged>
LOBATTO_INLINE void set_end(V& result, const Condition& condition, const Slab& s,
                            const Prepare& prepare = {}) {
  if constexpr (is_given<Condition>) {
    const V value = prescribed(condition, AnEnd::face(s), result, prepare);
    if (AnEnd::distance(s) == 0) result = value;
  }
}

/// Takes a gradient, given as a vector or not, to ∂/∂z.
struct Upward {
  template <class V>
  LOBATTO_INLINE auto operator()(const V& gradient) const {
    if constexpr (VerticalVector<V>) {
      return project<W>(gradient).w;
    } else {
      return gradient;
    }
  }
};

/// From the values two places upwind, one upwind and one downwind.
template <class A, class B, class C>
LOBATTO_INLINE auto biased_to_third_order(const A& far, const B& near, const C& ahead) {
  return (1.0 / 6) * (5 * near + 2 * ahead - far);
}

/// Evaluates `inner(slab)`, but at an end that extrapolates, on the next level inside.
template <class Lower, class Upper, class Slab, class Inner>
LOBATTO_INLINE auto copied_to_ends(const Slab& s, const Inner& inner) {
  const bool has_inside = level_count(s) > 1;
  const int shift = extrapolates<Lower> && has_inside && Bottom::distance(s) == 0 ? 1
                    : extrapolates<Upper> && has_inside && Top::distance(s) == 0  ? -1
                                                                                  : 0;
  const auto value = brought_to<0>(s, inner(Slab(s.column(), level_of(s) + shift)));
  using V = std::remove_const_t<decltype(value)>;
  if constexpr (BandRow<V>) {
    using Wide =
        Band<V::lowest - (extrapolates<Upper> ? 2 : 0), V::highest + (extrapolates<Lower> ? 2 : 0), char>;
    auto row = converted<Wide>(value);
    if constexpr (extrapolates<Lower>)
      if (shift > 0) row = converted<Wide>(seen_from_below<2>(value));
    if constexpr (extrapolates<Upper>)
      if (shift < 0) row = converted<Wide>(seen_from_below<-2>(value));
    return row;
  } else {
    return value;
  }
}

/// How many levels at an end of `Slab`s lack an operand that is `extent` half levels nearer to that end, and
/// that is itself open at `open` levels.
template <class Slab>
constexpr int levels_without(int extent, int open) {
  return std::max(0, open + (extent + (extent % 2 == 0 ? 0 : on_faces<Slab> ? 1 : -1)) / 2);
}

/// A vertical operator. Its `Rule` has `apply(slab, bottom, top, x, others...)` and says:
/// - `down` and `up`: how many half levels it reads x below and above;
/// - `accepts<Condition, Slab>`: which conditions it knows;
/// - `open<Condition>(levels)`: how many of the levels that lack a value stay undefined.
template <class Rule, class Lower, class Upper, class X, class... Others>
class Stencil : public ExpressionBase {
  static_assert(HasLevels<X>,
                "A vertical operator takes a field or an expression on levels: in a kernel, field[column].");
  using All =
      Combining<X, Others..., typename ValueOfCondition<Lower>::type, typename ValueOfCondition<Upper>::type>;

 public:
  using Level = SlabAt<typename X::Level, Rule::down>;
  static constexpr int widest_slab = All::widest_slab;
  static constexpr bool in_kernel = All::in_kernel;
  static constexpr int reach =
      All::reach + Rule::reach + (extrapolates<Lower> || extrapolates<Upper> ? Rule::copy_reach : 0);
  static constexpr int open_bottom = Rule::template open<Lower, Level>(
      levels_without<Level>(Rule::down, X::open_bottom), std::max({0, Traits<Others>::open_bottom...}));
  static constexpr int open_top = Rule::template open<Upper, Level>(
      levels_without<Level>(Rule::up, X::open_top), std::max({0, Traits<Others>::open_top...}));

  static_assert((!is_given<Lower> || Rule::template accepts<Lower, Level>()) &&
                    (!is_given<Upper> || Rule::template accepts<Upper, Level>()),
                "This vertical operator does not take that boundary condition.");

  LOBATTO_INLINE Stencil(const Rule& rule, const Lower& bottom, const Upper& top, const X& x,
                         const Others&... others)
      : rule_(rule), bottom_(bottom), top_(top), operands_{{{x}, {others}...}} {}

  template <class Slab>
  LOBATTO_INLINE auto operator[](const Slab& s) const {
    require_closed<Stencil>();
    return even_if_open(s);
  }

  template <class Slab>
  LOBATTO_INLINE auto even_if_open(const Slab& s) const {
    static_assert(OnLevel<Slab>, "The index of a vertical operator's result is the slab of a level.");
    require_compatible<Level, Slab>();
    if constexpr (std::is_same_v<Slab, Level>) return apply(s, Indices<1 + sizeof...(Others)>{});
  }

  [[nodiscard]] auto space() const {
    const auto of_x = item<0>(operands_).space();
    if constexpr (on_faces<Level>) {
      return of_x.faces();
    } else {
      return of_x.centres();
    }
  }

 private:
  template <int... I>
  LOBATTO_INLINE auto apply(const Level& s, IndexList<I...> /*operands*/) const {
    return rule_.apply(s, bottom_, top_, item<I>(operands_)...);
  }

  Rule rule_;
  Lower bottom_;
  Upper top_;
  Tuple<X, Others...> operands_;
};

/// The base of the rules that read half a level down and up, and whose conditions mend the end level.
struct TwoPointRule {
  static constexpr int down = 1;
  static constexpr int up = 1;
  /// The farthest that any operand is read, and how much farther if the result is extrapolated.
  static constexpr int reach = 1;
  static constexpr int copy_reach = 0;

  /// `of_others` counts the levels at which the other operands are open.
  template <class Condition, class Slab>
  static constexpr int open(int levels, int of_others) {
    return std::max(is_given<Condition> && levels <= 1 ? 0 : levels, of_others);
  }
};

/// Makes a stencil from no condition, one for both ends, or two.
template <class Rule, class... Operands>
struct StencilOf {
  Rule rule;
  Tuple<Operands...> operands;

  template <class Both = NoCondition>
  LOBATTO_INLINE auto operator()(const Both& both = {}) const {
    return (*this)(both, both);
  }

  template <class Lower, class Upper>
  LOBATTO_INLINE auto operator()(const Lower& bottom, const Upper& top) const {
    return make(bottom, top, Indices<sizeof...(Operands)>{});
  }

  template <class Lower, class Upper, int... I>
  LOBATTO_INLINE auto make(const Lower& bottom, const Upper& top, IndexList<I...> /*operands*/) const {
    return Stencil<Rule, Lower, Upper, Operands...>(rule, bottom, top, item<I>(operands)...);
  }
};

template <class Rule, class... Operands>
LOBATTO_INLINE StencilOf<Rule, Operands...> stencil(const Rule& rule, const Operands&... operands) {
  return {rule, tuple_of(operands...)};
}

template <class X>
concept OnCentres = HasLevels<X> && !on_faces<typename X::Level>;

template <class X>
concept OnFaces = HasLevels<X> && on_faces<typename X::Level>;

}  // namespace lobatto::detail
