// Preloaded into a program, this makes something happen at its Nth read or write. Only files below
// the working directory count. It is steered by the environment:
//
//   FAULT_CALL   "read" or "write"; syncing, truncating and renaming count as writes
//   FAULT_FILE   only files whose path ends like this count
//   FAULT_AT     N, from 1
//   FAULT_KIND   "once" or "lasting" to fail; "signal" to raise the signal FAULT_VALUE after the
//                call; "command" to run the shell command FAULT_VALUE before it
//   FAULT_CLOCK  if set, each look at the clock takes 0.3 s, so that short runs seem long
//   FAULT_NO_TMPFILE  if set, the file system has no unnamed files
//   FAULT_TRACE  if set, each sync, rename and unlink is told on standard error
//
// When the moment comes, it creates the file .fired.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace {

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_watched(int descriptor) {
  std::array<char, 32> link{};
  std::array<char, PATH_MAX> target{};
  std::array<char, PATH_MAX> directory{};
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
  if (::readlink(link.data(), target.data(), target.size() - 1) < 0) return false;
  if (::getcwd(directory.data(), directory.size()) == nullptr) return false;
  const std::string_view path = target.data();
  return path.starts_with(directory.data()) && path.ends_with(setting("FAULT_FILE"));
}

/// Makes a system call through `perform`, unless this is the one to fail.
template <class Perform>
long intercept(std::string_view call, bool counts, Perform perform) {
  static std::atomic<long> calls = 0;
  if (!counts || call != setting("FAULT_CALL")) return perform();
  const std::string_view kind = setting("FAULT_KIND");
  const long past = ++calls - std::atol(setting("FAULT_AT"));
  if (past < 0 || (past > 0 && kind != "lasting")) return perform();

  ::close(::creat(".fired", 0666));
  if (kind == "once" || kind == "lasting") {
    errno = call == "read" ? EIO : ENOSPC;
    return -1;
  }
  if (kind == "command" && std::system(setting("FAULT_VALUE")) != 0) std::abort();
  const long result = perform();
  if (kind == "signal") std::raise(std::atoi(setting("FAULT_VALUE")));
  return result;
}

void trace(const char* call, const char* object) {
  if (std::getenv("FAULT_TRACE") != nullptr) std::fprintf(stderr, "%s %s\n", call, object);
}

[[gnu::constructor]] void prepare() {
  ::unsetenv("LD_PRELOAD");
  // Tests that were started in the background, or under nohup, pass these on as ignored.
  for (const int signal : {SIGINT, SIGHUP}) std::signal(signal, SIG_DFL);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

ssize_t read(int file, void* bytes, size_t size) {
  return intercept("read", is_watched(file),
                   [=] { return ::syscall(SYS_read, file, bytes, size); });
}

ssize_t pread(int file, void* bytes, size_t size, off_t offset) {
  return intercept("read", is_watched(file),
                   [=] { return ::syscall(SYS_pread64, file, bytes, size, offset); });
}

ssize_t write(int file, const void* bytes, size_t size) {
  const bool counts = is_watched(file);
  // A disk fills in the middle of a write, so under failures every write is a short one.
  const bool is_cut = counts && size > 64 && setting("FAULT_KIND") == std::string_view("lasting");
  const size_t taken = is_cut ? size - 16 : size;
  return intercept("write", counts, [=] { return ::syscall(SYS_write, file, bytes, taken); });
}

int open(const char* path, int flags, ...) {
  const bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_unnamed && std::getenv("FAULT_NO_TMPFILE") != nullptr) {
    errno = EOPNOTSUPP;
    return -1;
  }
  std::va_list arguments;
  va_start(arguments, flags);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the line above.
  const mode_t mode = is_unnamed || (flags & O_CREAT) != 0 ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return ::openat(AT_FDCWD, path, flags, mode);
}

int unlink(const char* path) noexcept {
  trace("unlink", path);
  return ::unlinkat(AT_FDCWD, path, 0);
}

int fdatasync(int file) {
  struct stat status {};
  trace("sync", ::fstat(file, &status) == 0 && S_ISDIR(status.st_mode) ? "directory" : "file");
  return static_cast<int>(
      intercept("write", is_watched(file), [=] { return ::syscall(SYS_fdatasync, file); }));
}

int ftruncate(int file, off_t size) noexcept {
  const bool counts = is_watched(file) && *setting("FAULT_FILE") == '\0';
  return static_cast<int>(
      intercept("write", counts, [=] { return ::syscall(SYS_ftruncate, file, size); }));
}

int rename(const char* from, const char* to) noexcept {
  trace("rename", to);
  return static_cast<int>(intercept("write", *setting("FAULT_FILE") == '\0',
                                    [=] { return ::renameat(AT_FDCWD, from, AT_FDCWD, to); }));
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  static std::atomic<long> looks = 0;
  const long result = ::syscall(SYS_clock_gettime, clock, time);
  if (clock == CLOCK_MONOTONIC && std::getenv("FAULT_CLOCK") != nullptr) {
    constexpr long second = 1'000'000'000;
    const long nanoseconds = time->tv_nsec + ++looks * (second / 10 * 3);
    *time = {time->tv_sec + nanoseconds / second, nanoseconds % second};
  }
  return static_cast<int>(result);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
