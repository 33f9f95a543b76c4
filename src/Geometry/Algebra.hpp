// Arithmetic on vectors, tensors and rows of band matrices. Where bases differ, the metric that the
// components carry converts them.
#pragma once

#include <cmath>
#include <lobatto/Geometry/Band.hpp>
#include <lobatto/Geometry/Vectors.hpp>

namespace lobatto {
namespace detail {

template <class V>
concept Linear = Vector<V> || Tensor<V> || BandRow<V>;

template <class A, class B>
concept LinearOperands = (Linear<A> && (Linear<B> || Scalar<B>)) || (Scalar<A> && Linear<B>);

/// On sloping levels the result may have more components than v.
template <Basis B, Vector V>
LOBATTO_INLINE constexpr auto in_basis(const V& v) {
  if constexpr (V::basis == B) {
    return v;
  } else if constexpr (Number<typename V::Component>) {
    static_assert(V::basis == B, "A vector of plain numbers has no metric, so it cannot change its basis.");
    return VectorOf<B, V::axes, typename V::Component>{};
  } else {
    return v.template get<0>().slab().metric().template to<B>(v);
  }
}

template <Vector V>
LOBATTO_INLINE constexpr auto in_local_basis(const V& v) {
  return in_basis<Basis::local>(v);
}

/// Whether v is a whole column's vector that is about to join a level's value. It must first go to the local
/// frame, which alone means the same on both.
template <class V, class Other>
concept JoinsLevel = Vector<V> && V::basis != Basis::local && !Number<ComponentOf<V>> &&
                     !std::is_same_v<Common<ComponentOf<V>, ComponentOf<Other>>, Common<ComponentOf<V>>>;

template <class Other, class V>
LOBATTO_INLINE constexpr decltype(auto) beside(const V& v) {
  if constexpr (JoinsLevel<V, Other>) {
    return in_local_basis(v);
  } else {
    return v;
  }
}

template <Scalar T>
LOBATTO_INLINE constexpr auto zero_like(const T& x) {
  if constexpr (Number<T>) {
    return T{};
  } else {
    return x.slab().constant(0);
  }
}

/// Drops the components that A lacks, and adds zeros for those that v lacks.
template <Axes A, Vector V>
LOBATTO_INLINE constexpr VectorOf<V::basis, A, typename V::Component> on_axes(const V& v) {
  const auto& first = v.template get<0>();
  if constexpr (V::axes == A) {
    return v;
  } else if constexpr (V::axes != Axes::all && A != Axes::all) {
    return on_axes<A>(on_axes<Axes::all>(v));
  } else if constexpr (A == Axes::horizontal) {
    return horizontal(v);
  } else if constexpr (A == Axes::vertical) {
    return vertical(v);
  } else if constexpr (V::axes == Axes::horizontal) {
    return {first, v.template get<1>(), zero_like(first)};
  } else {
    return {zero_like(first), zero_like(first), first};
  }
}

/// Whether a value of kind From can be expressed as one of kind To without losing a component.
template <class From, class To>
concept Fits = SameKind<From, To> || WithinBand<From, To> ||
               (Vector<From> && Vector<To> && (From::axes == To::axes || To::axes == Axes::all));

template <class To, Fits<To> From>
LOBATTO_INLINE constexpr Rebind<To, Common<ComponentOf<From>>> converted(const From& value) {
  if constexpr (SameKind<From, To>) {
    return value;
  } else if constexpr (BandRow<From>) {
    return widened<To>(value, zero_like(value.template get<0>()), Indices<To::components>{});
  } else {
    static_assert(
        Fits<decltype(in_basis<To::basis>(value)), To>,
        "On sloping levels this conversion would drop a component: use project, as in project<W>(v).");
    return on_axes<To::axes>(in_basis<To::basis>(value));
  }
}

/// Applies f to matching components of a and b, after bringing them to a kind that fits both.
template <class F, class A, class B>
LOBATTO_INLINE constexpr auto pairwise(const F& f, const A& a, const B& b) {
  if constexpr (JoinsLevel<A, B> || JoinsLevel<B, A>) {
    return pairwise(f, beside<B>(a), beside<A>(b));
  } else if constexpr (SameKind<A, B>) {
    return componentwise(f, a, b);
  } else if constexpr (Vector<A> && Vector<B>) {
    if constexpr (A::basis == B::basis) {
      return componentwise(f, on_axes<Axes::all>(a), on_axes<Axes::all>(b));
    } else {
      return pairwise(f, in_local_basis(a), in_local_basis(b));
    }
  } else if constexpr (BandRow<A> && BandRow<B>) {
    static_assert((A::lowest - B::lowest) % 2 == 0,
                  "Matrices that act on centres and on faces cannot be added.");
    return componentwise(f, converted<BothBands<A, B>>(a), converted<BothBands<A, B>>(b));
  } else {
    static_assert(SameKind<A, B>,
                  "A scalar, a vector, a tensor and a matrix can each be added only to its own kind.");
    return a;
  }
}

}  // namespace detail

/// A vector in the basis of `Target`, as in `as<UV>(grad(h))`. Missing components are zero.
template <template <class> class Target, detail::Vector V>
LOBATTO_INLINE constexpr auto as(const V& v) {
  static_assert(detail::Fits<V, Target<char>>,
                "This conversion would drop a component: take horizontal(v) or vertical(v) first.");
  if constexpr (detail::Fits<V, Target<char>>) return detail::converted<Target<char>>(v);
}

/// Those components of a vector, in the basis of `Target`, that `Target` has. The others are dropped.
template <template <class> class Target, detail::Vector V>
LOBATTO_INLINE constexpr auto project(const V& v) {
  return detail::on_axes<Target<char>::axes>(detail::in_basis<Target<char>::basis>(v));
}

template <class A, class B>
  requires detail::LinearOperands<A, B>
LOBATTO_INLINE constexpr auto operator+(const A& a, const B& b) {
  return detail::pairwise([](const auto& x, const auto& y) { return x + y; }, a, b);
}

template <class A, class B>
  requires detail::LinearOperands<A, B>
LOBATTO_INLINE constexpr auto operator-(const A& a, const B& b) {
  return detail::pairwise([](const auto& x, const auto& y) { return x - y; }, a, b);
}

template <detail::Linear V>
LOBATTO_INLINE constexpr auto operator-(const V& v) {
  return detail::componentwise([](const auto& x) { return -x; }, v);
}

template <class A, class B>
  requires detail::LinearOperands<A, B>
LOBATTO_INLINE constexpr auto operator*(A a, B b) {
  static_assert(detail::Scalar<A> || detail::Scalar<B>, "Vectors are multiplied with dot, cross or outer.");
  const auto times = [](const auto& x, const auto& y) { return x * y; };
  if constexpr (detail::Scalar<A>) {
    return detail::componentwise(times, detail::beside<A>(b), a);
  } else {
    return detail::componentwise(times, detail::beside<B>(a), b);
  }
}

template <detail::Linear V, detail::Scalar S>
LOBATTO_INLINE constexpr auto operator/(const V& v, S divisor) {
  return detail::componentwise([](const auto& x, const auto& y) { return x / y; }, detail::beside<S>(v),
                               divisor);
}

template <detail::Vector A, detail::Vector B>
LOBATTO_INLINE constexpr auto dot(const A& a, const B& b) {
  constexpr bool dual = A::basis == Basis::local ? B::basis == Basis::local  //
                                                 : B::basis != Basis::local && B::basis != A::basis;
  if constexpr (dual && !detail::JoinsLevel<A, B> && !detail::JoinsLevel<B, A>) {
    constexpr Axes axes = A::axes == Axes::all ? B::axes : A::axes;
    const auto terms = detail::componentwise([](const auto& x, const auto& y) { return x * y; },
                                             detail::on_axes<axes>(a), detail::on_axes<axes>(b));
    if constexpr (axes == Axes::vertical) {
      return terms.template get<0>();
    } else if constexpr (axes == Axes::horizontal) {
      return terms.template get<0>() + terms.template get<1>();
    } else {
      return terms.template get<0>() + terms.template get<1>() + terms.template get<2>();
    }
  } else {
    return dot(detail::in_local_basis(a), detail::in_local_basis(b));
  }
}

namespace detail {

/// ε_ijk aʲ bᵏ in basis B, with only the components that can be other than zero.
template <Basis B, Vector P, Vector Q>
LOBATTO_INLINE constexpr auto permutation_product(const P& a, const Q& b) {
  using T = Common<ComponentOf<P>, ComponentOf<Q>>;
  if constexpr (P::axes == Axes::horizontal && Q::axes == Axes::horizontal) {
    return VectorOf<B, Axes::vertical, T>{component_of<0>(a) * component_of<1>(b) -
                                          component_of<1>(a) * component_of<0>(b)};
  } else if constexpr (P::axes == Axes::horizontal && Q::axes == Axes::vertical) {
    return VectorOf<B, Axes::horizontal, T>{component_of<1>(a) * component_of<0>(b),
                                            -(component_of<0>(a) * component_of<0>(b))};
  } else if constexpr (P::axes == Axes::vertical && Q::axes == Axes::horizontal) {
    return -permutation_product<B>(b, a);
  } else {
    const auto [a1, a2, a3] = on_axes<Axes::all>(a);
    const auto [b1, b2, b3] = on_axes<Axes::all>(b);
    return VectorOf<B, Axes::all, T>{a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1};
  }
}

}  // namespace detail

/// The cross product: covariant if both vectors are contravariant, and otherwise in the local frame.
template <detail::Vector A, detail::Vector B>
LOBATTO_INLINE constexpr auto cross(const A& a, const B& b) {
  if constexpr (A::basis == Basis::contravariant && B::basis == Basis::contravariant &&
                !detail::Number<typename A::Component> && !detail::JoinsLevel<A, B> &&
                !detail::JoinsLevel<B, A>) {
    return a.template get<0>().slab().jacobian() * detail::permutation_product<Basis::covariant>(a, b);
  } else {
    return detail::permutation_product<Basis::local>(detail::in_local_basis(a), detail::in_local_basis(b));
  }
}

/// a ⊗ b: the flux of b that a carries.
template <detail::HorizontalVector A, detail::HorizontalVector B>
LOBATTO_INLINE constexpr auto outer(const A& carrier, const B& carried) {
  const auto a = as<UV>(carrier);
  const auto b = as<UV>(carried);
  return UVTensor{a.u * b.u, a.u * b.v, a.v * b.u, a.v * b.v};
}

/// p times the identity tensor.
template <detail::Scalar S>
LOBATTO_INLINE constexpr auto isotropic(S p) {
  return UVTensor{p, detail::zero_like(p), detail::zero_like(p), p};
}

template <class V>
  requires detail::Scalar<V> || detail::Vector<V> || detail::Tensor<V>
LOBATTO_INLINE constexpr auto norm_sqr(const V& v) {
  if constexpr (detail::Scalar<V>) {
    return v * v;
  } else if constexpr (detail::Vector<V>) {
    return dot(v, v);
  } else {
    return v.uu * v.uu + v.uv * v.uv + v.vu * v.vu + v.vv * v.vv;
  }
}

template <class V>
  requires detail::Scalar<V> || detail::Vector<V> || detail::Tensor<V>
LOBATTO_INLINE auto norm(const V& v) {
  using std::abs, std::sqrt;
  if constexpr (detail::Scalar<V>) {
    return abs(v);
  } else {
    return sqrt(norm_sqr(v));
  }
}

/// Component I of a vector, a tensor or a point.
template <int I, detail::Composite V>
LOBATTO_INLINE constexpr auto component(const V& value) {
  static_assert(I >= 0 && I < V::components, "The value has no component with this number.");
  return value.template get<I>();
}

}  // namespace lobatto
