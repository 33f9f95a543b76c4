#include "Slope.hpp"

double natively(const Scalars& h, const Scalars& slopes) { return mean_slope_squared(h, slopes); }
