// Each linear vertical operator, with each boundary condition, against its formula and against its matrix.
#include <lobatto/Operators/Upwinding.hpp>
#include <lobatto/Solvers/BandMatrix.hpp>

#include "support/Columns.hpp"

namespace {

using namespace support;

constexpr int n_cells = 7;

/// Random data on a stretched column, as fields and as numbers.
class LinearStencil : public testing::Test {
 public:
  Lone space{stretched(n_cells)};
  LoneCentres on_centres = random_field(space.centres(), 1);
  LoneFaces on_faces = random_field(space.faces(), 2);
  LoneFaces wind = random_field(space.faces(), 3);
  Values c = values_of(on_centres);
  Values f = values_of(on_faces);
  Values v = values_of(wind);
  Values dzc = evaluated(thickness(space.centres()));
  Values dzf = evaluated(thickness(space.faces()));

  using Formula = std::function<double(int)>;

  void reverse_wind() {
    wind[all] = -wind;
    v = values_of(wind);
  }

  /// The formula inside, and the given values on the end levels.
  static Formula with_ends(int last, const Formula& inside, double bottom, double top) {
    return [=](int k) { return k == 0 ? bottom : k == last ? top : inside(k); };
  }
  static Formula faces(const Formula& inside, double bottom, double top) {
    return with_ends(n_cells, inside, bottom, top);
  }
  static Formula centres(const Formula& inside, double bottom, double top) {
    return with_ends(n_cells - 1, inside, bottom, top);
  }

  /// `op` takes a scalar or a matrix to the same. Checks op(x) = formula = matrix · x + op(0).
  template <class X, class Op>
  static void check(const X& x, const Op& op, const Formula& formula) {
    using Out = decltype(op(x).space());
    constexpr int widest = std::is_same_v<Out, typename X::Space> ? 4 : 3;
    const Field<Band<-widest, widest, double>, Out> matrix("matrix", op(x).space());
    matrix[all] = op(identity(x.space()));
    const int lowest = widest == 4 ? -2 : Out::Slab::stagger == Stagger::faces ? -2 : -1;
    compare(evaluated(op(x)), evaluated(op(X("zero", x.space()))), values_of(matrix), values_of(x), lowest,
            formula);
  }

  static void compare(const Values& result, Values affine, const Values& rows, const Values& x, int lowest,
                      const Formula& formula) {
    const auto width = static_cast<int>(rows.size() / result.size());
    Values expected;
    for (int k = 0; k < std::ssize(result); ++k) {
      expected.push_back(formula(k));
      for (int d = 0; d < width; ++d) {
        const int j = k + lowest + d;
        if (j >= 0 && j < std::ssize(x)) {
          affine[k] += rows[k * width + d] * x[j];
        } else {
          EXPECT_EQ(rows[k * width + d], 0) << "row " << k << " points outside the column";
        }
      }
    }
    EXPECT_TRUE(agree(result, expected, 1e-14));
    EXPECT_TRUE(agree(affine, expected, 1e-14));
  }
};

/// A matrix acts on single components, so it passes through these unchanged.
template <template <class> class Kind, class X>
auto wrapped(const X& x) {
  if constexpr (detail::LazyMatrix<X>) {
    return x;
  } else {
    return make<Kind>(x);
  }
}

template <class X>
auto unwrapped(const X& x) {
  if constexpr (detail::LazyMatrix<X>) {
    return x;
  } else {
    return component<0>(x);
  }
}

#define CHECK(x, op, ...)              \
  {                                    \
    SCOPED_TRACE(#op);                 \
    check(                             \
        x,                             \
        [&](const auto& x_or_matrix) { \
          const auto& X = x_or_matrix; \
          return op;                   \
        },                             \
        __VA_ARGS__);                  \
  }

constexpr int last = n_cells - 1;

TEST_F(LinearStencil, Interpolation) {
  const Formula mean = [&](int k) { return (c[k - 1] + c[k]) / 2; };
  CHECK(on_faces, to_centres(X), [&](int k) { return (f[k] + f[k + 1]) / 2; })
  CHECK(on_centres, to_faces(X, SetValue{2}, Extrapolate{}), faces(mean, 2, c[last]))
  CHECK(on_centres, to_faces(X, Extrapolate{}, SetGradient{3}), faces(mean, c[0], c[last] + 1.5 * dzc[last]))
  CHECK(on_centres, to_faces(X, SetGradient{Covariant3{3.0}}, SetValue{}), faces(mean, c[0] - 1.5, 0))
}

TEST_F(LinearStencil, WeightedInterpolation) {
  const auto mass = thickness(space.centres());
  const Formula mean = [&](int k) { return (dzc[k - 1] * c[k - 1] + dzc[k] * c[k]) / (dzc[k - 1] + dzc[k]); };
  CHECK(on_centres, weighted_to_faces(mass, X, SetValue{2}, Extrapolate{}), faces(mean, 2, c[last]))
  CHECK(on_centres, weighted_to_faces(mass, X, SetGradient{2}),
        faces(mean, c[0] - dzc[0], c[last] + dzc[last]))
  CHECK(on_faces, weighted_to_centres(wind + 2, X),
        [&](int k) { return ((v[k] + 2) * f[k] + (v[k + 1] + 2) * f[k + 1]) / (v[k] + v[k + 1] + 4); })
}

TEST_F(LinearStencil, BiasedInterpolation){
    CHECK(on_centres, from_below(X, SetValue{2}), [&](int k) { return k == 0 ? 2 : c[k - 1]; })
        CHECK(on_centres, from_above(X, SetValue{2}), [&](int k) { return k == n_cells ? 2 : c[k]; })
            CHECK(on_faces, from_below(X), [&](int k) { return f[k]; })
                CHECK(on_faces, from_above(X, SetValue{2}), [&](int k) { return k == last ? 2 : f[k + 1]; })
                    CHECK(on_faces, set_ends(third_order_from_below(X), SetValue{2}, NoCondition{}),
                          [&](int k) { return k == 0 ? 2 : (-f[k - 1] + 5 * f[k] + 2 * f[k + 1]) / 6; })
                        CHECK(on_faces, set_ends(third_order_from_above(X), NoCondition{}, SetValue{2}),
                              [&](int k) { return k == last ? 2 : (2 * f[k] + 5 * f[k + 1] - f[k + 2]) / 6; })
                            CHECK(on_faces, set_ends(X, SetValue{2}, SetValue{3}),
                                  faces([&](int k) { return f[k]; }, 2, 3))}

TEST_F(LinearStencil, Gradient) {
  const Formula to_face = [&](int k) { return c[k] - c[k - 1]; };
  const Formula to_centre = [&](int k) { return f[k + 1] - f[k]; };
  CHECK(on_centres, unwrapped(grad_z(X, SetValue{2}, SetGradient{3})),
        faces(to_face, 2 * (c[0] - 2), 3 * dzc[last]))
  CHECK(on_centres, unwrapped(grad_z(X, SetGradient{Covariant3{3.0}}, SetValue{2})),
        faces(to_face, 3, 2 * (2 - c[last])))
  CHECK(on_faces, unwrapped(grad_z(X)), to_centre)
  CHECK(on_faces, unwrapped(grad_z(X, SetValue{2}, Extrapolate{})),
        centres(to_centre, f[1] - 2, to_centre(last - 1)))
  CHECK(on_faces, unwrapped(grad_z(X, Extrapolate{}, SetValue{2})),
        centres(to_centre, to_centre(1), 2 - f[last]))
  CHECK(on_centres, d_dz(X, SetValue{2}, SetGradient{3}),
        faces([&](int k) { return to_face(k) / dzf[k]; }, 2 * (c[0] - 2) / dzf[0], 3))
}

TEST_F(LinearStencil, Divergence) {
  const Formula to_centre = [&](int k) { return (dzf[k + 1] * f[k + 1] - dzf[k] * f[k]) / dzc[k]; };
  const Formula to_face = [&](int k) { return (dzc[k] * c[k] - dzc[k - 1] * c[k - 1]) / dzf[k]; };
  CHECK(on_faces, div_z(wrapped<Contravariant3>(X)), to_centre)
  CHECK(on_faces, div_z(wrapped<Contravariant3>(X), SetValue{2}, SetDivergence{3}),
        centres(to_centre, (dzf[1] * f[1] - 2) / dzc[0], 3))
  CHECK(on_faces, div_z(wrapped<Contravariant3>(X), Extrapolate{}, SetValue{Contravariant3{2.0}}),
        centres(to_centre, to_centre(1), (2 * dzf[n_cells] - dzf[last] * f[last]) / dzc[last]))
  CHECK(on_centres, div_z(wrapped<Contravariant3>(X), SetValue{W{2.0}}, SetDivergence{3}),
        faces(to_face, 2 * (dzc[0] * c[0] - 2) / dzf[0], 3))
}

TEST_F(LinearStencil, Curl) {
  const auto second = [](const auto& x, auto bottom, auto top) {
    if constexpr (detail::LazyMatrix<std::remove_cvref_t<decltype(x)>>) {
      return curl_z(x, bottom, top);
    } else {
      return component<1>(curl_z(make<Covariant12>(x, 0), bottom, top));
    }
  };
  CHECK(on_centres, second(X, SetValue{UV{2.0, 5.0}}, SetCurl{Contravariant12{1.0, 3.0}}),
        faces([&](int k) { return (c[k] - c[k - 1]) / dzf[k]; }, 2 * (c[0] - 2) / dzf[0], 3))
  const Values first = evaluated(component<0>(curl_z(make<UV>(0, on_centres), SetCurl{})));
  EXPECT_NEAR(first[2], -(c[2] - c[1]) / dzf[2], 1e-14);
}

TEST_F(LinearStencil, FirstOrderUpwinding) {
  const auto velocity = make<Contravariant3>(wind);
  const Formula first = [&](int k) { return v[k] * (v[k] > 0 ? c[k - 1] : c[k]); };
  for (int turn = 0; turn < 2; ++turn, reverse_wind()) {
    CHECK(on_centres, unwrapped(upwind(velocity, X, SetValue{2}, Extrapolate{})),
          faces(first, v[0] * (v[0] > 0 ? 2 : c[0]), first(last)))
    CHECK(on_centres, unwrapped(upwind(velocity, X, Extrapolate{}, SetValue{2})),
          faces(first, first(1), v[n_cells] * (v[n_cells] > 0 ? c[last] : 2)))
  }
}

/// The value that a wind carries through face k. One end has the first-order closure, and the other not.
double third_order_value(const Values& c, int k, bool rises, bool first_order_below) {
  const auto rising = [&] { return (-c[k - 2] + 5 * c[k - 1] + 2 * c[k]) / 6; };
  const auto sinking = [&] { return (2 * c[k - 1] + 5 * c[k] - c[k + 1]) / 6; };
  if (rises) return k > 1 ? rising() : first_order_below ? c[0] : sinking();
  return k < last ? sinking() : first_order_below ? rising() : c[last];
}

TEST_F(LinearStencil, ThirdOrderUpwinding) {
  const auto velocity = make<Contravariant3>(wind);
  const auto third = [&](bool first_order_below) {
    return faces([=, this](int k) { return v[k] * third_order_value(c, k, v[k] > 0, first_order_below); }, 0,
                 0);
  };
  for (int turn = 0; turn < 2; ++turn, reverse_wind()) {
    CHECK(on_centres,
          unwrapped(set_ends(third_order_upwind(velocity, X, FirstOrderClosure{}, ThirdOrderClosure{}),
                             SetValue{})),
          third(true))
    CHECK(on_centres,
          unwrapped(set_ends(third_order_upwind(velocity, X, ThirdOrderClosure{}, FirstOrderClosure{}),
                             SetValue{})),
          third(false))
  }
}

TEST_F(LinearStencil, MatricesAddScaleAndMultiply) {
  const auto to_face = to_faces(identity(space.centres()), Extrapolate{});
  const auto to_centre = to_centres(identity(space.faces()));
  const auto face_mean = [&](int k) { return (c[std::max(k - 1, 0)] + c[std::min(k, last)]) / 2; };
  const auto weight = height(space.centres());
  const Values z = evaluated(weight);
  CHECK(on_centres, (weight * (to_centre * diagonal(wind) * to_face) - identity(space.centres()) / 4) * X,
        [&](int k) { return z[k] * (v[k] * face_mean(k) + v[k + 1] * face_mean(k + 1)) / 2 - c[k] / 4; })
}

TEST_F(LinearStencil, SecondDifferenceHasTheKnownRows) {
  const Lone even(Levels::uniform(0, 2, 4));
  const auto g33 = diagonal(inverse_metric_33(even.faces()));
  const auto matrix = div_z(g33 * grad_z(identity(even.centres()), SetValue{}, SetGradient{}));
  EXPECT_TRUE(
      agree(evaluated<Tridiagonal<double>>(matrix / 4), {0, -3, 1, 1, -2, 1, 1, -2, 1, 1, -1, 0}, 1e-15));
}

TEST_F(LinearStencil, EntriesOutsideTheColumnAreNeverUsed) {
  const Field<Tridiagonal<double>, Lone::Centres> matrix("matrix", space);
  Values rows(std::size_t{3} * n_cells, 1);
  rows.front() = rows.back() = std::nan("");
  set_values(matrix, rows);
  const Values product = evaluated(matrix * on_centres);
  EXPECT_EQ(product.front(), c[0] + c[1]);
  EXPECT_EQ(product.back(), c[last - 1] + c[last]);
}

#undef CHECK

}  // namespace
