// Every rank but the leader.
#pragma once

#include <cstddef>

#include "cli/command.hpp"
#include "mpi/channel.hpp"

namespace minegrid::mpi {

/// Does as the leader says until it says stop. A bad input is the leader's to report; anything that
/// is thrown here must end the whole job.
void follow(Channel& channel, const cli::Program& program, std::size_t default_threads);

}  // namespace minegrid::mpi
