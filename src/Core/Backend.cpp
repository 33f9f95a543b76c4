#include <lobatto/Core/Backend.hpp>
#include <lobatto/Core/detail/Portability.hpp>

namespace lobatto {

std::string backend_name() { return ExecutionSpace::name(); }

int thread_count() { return detail::on_gpu ? 1 : detail::concurrency(); }

}  // namespace lobatto
