#include <limits>
#include <lobatto/Core/Error.hpp>
#include <lobatto/Core/detail/Refusal.hpp>

namespace lobatto::detail {
namespace {

struct Earliest {
  Index progress = std::numeric_limits<Index>::max();
  int rank = -1;

  void join(const Earliest& other) {
    if (std::pair(other.progress, other.rank) < std::pair(progress, rank)) *this = other;
  }
};

}  // namespace

void refuse_together(const Communicator& ranks, const std::function<void(Index& progress)>& work) {
  Earliest refusal;
  std::string message;
  Index progress = 0;
  try {
    work(progress);
  } catch (const InputError& error) {
    refusal = {progress, ranks.rank()};
    message = error.what();
  }
  refusal = ranks.joined(refusal);
  if (refusal.rank >= 0) throw InputError(ranks.broadcast(message, refusal.rank));
}

}  // namespace lobatto::detail
