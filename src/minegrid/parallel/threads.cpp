#include "minegrid/parallel/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

#include "minegrid/grid/shape.hpp"

namespace minegrid {
namespace {

namespace fs = std::filesystem;

/// The quota that one cgroup sets itself. "max" (version 2) and -1 (version 1) mean none.
std::optional<std::size_t> quota_of_group(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return divide_rounding_up(quota, period);
}

}  // namespace

std::size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

std::size_t usable_cpus() {
  const std::size_t cpus = tbb::info::default_concurrency();
  return std::min(cpus, cpu_quota().value_or(cpus));
}

std::optional<std::size_t> cpu_quota(const fs::path& root) {
  std::optional<std::size_t> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is ID:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) {
      continue;
    }
    const fs::path mount = root / "sys/fs/cgroup" / controllers;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      if (const auto quota = quota_of_group(mount / group)) {
        tightest = std::min(*quota, tightest.value_or(*quota));
      }
      if (group.empty()) break;
    }
  }
  return tightest;
}

void with_threads(std::size_t threads, const std::function<void()>& job) {
  tbb::task_arena(static_cast<int>(threads)).execute(job);
}

void with_process_threads(std::size_t threads, const std::function<void()>& job) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  with_threads(threads, job);
}

}  // namespace minegrid
