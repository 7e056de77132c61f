#include "support/files.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace minegrid::test {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "minegrid-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  root_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
  const fs::path file = path(name);
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << contents << std::flush)) {
    throw std::runtime_error("cannot write " + file.string());
  }
  return file;
}

Outcome Scratch::run(const std::string& command) const {
  const Scratch capture;
  const std::string script = capture.write(
      "script",
      fmt::format("cd '{}'\nPATH='{}':$PATH\n{}\n", path(), MINEGRID_BINARY_DIR, command));
  const int status = std::system(fmt::format("bash -o pipefail '{}' </dev/null >'{}' 2>'{}'",
                                             script, capture.path("out"), capture.path("err"))
                                     .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), capture.read("out"),
          capture.read("err")};
}

std::optional<fs::path> corpus() {
  const char* directory = std::getenv("MINEGRID_CORPUS");
  if (directory == nullptr || *directory == '\0') return std::nullopt;
  return fs::absolute(directory);
}

}  // namespace minegrid::test
