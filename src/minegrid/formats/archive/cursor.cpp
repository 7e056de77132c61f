// libarchive is loaded when the first archive is opened. It brings eight more libraries with it,
// ICU among them, and linking it would add about 2 ms to every start of the program.

#include "minegrid/formats/archive/cursor.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <clocale>
#include <cstdio>
#include <utility>

#include "minegrid/base/text.hpp"

namespace minegrid {
namespace {

/// The name that every release of libarchive 3 has.
constexpr const char* library_name = "libarchive.so.13";
static_assert(ARCHIVE_VERSION_NUMBER / 1'000'000 == 3);

template <class Function>
Function* load(const char* name) {
  static void* const library = ::dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
  void* const function = library != nullptr ? ::dlsym(library, name) : nullptr;
  if (function == nullptr) {
    throw Error(fmt::format("reading archives needs {}, which cannot be loaded", library_name));
  }
  return reinterpret_cast<Function*>(function);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that is being declared.
#define MINEGRID_LOAD(name) \
  decltype(&archive_##name) name = load<decltype(archive_##name)>("archive_" #name)
// NOLINTEND(bugprone-macro-parentheses)

/// The functions that we call, under their names without `archive_`.
struct Library {
  MINEGRID_LOAD(read_new);
  MINEGRID_LOAD(read_free);
  MINEGRID_LOAD(read_support_format_zip_seekable);
  MINEGRID_LOAD(read_support_format_tar);
  MINEGRID_LOAD(read_support_format_raw);
  MINEGRID_LOAD(read_support_filter_xz);
  MINEGRID_LOAD(read_support_filter_bzip2);
  MINEGRID_LOAD(read_set_seek_callback);
  MINEGRID_LOAD(read_open);
  MINEGRID_LOAD(read_next_header);
  MINEGRID_LOAD(read_data);
  MINEGRID_LOAD(error_string);
  MINEGRID_LOAD(entry_pathname);
  MINEGRID_LOAD(entry_hardlink);
  MINEGRID_LOAD(entry_filetype);
  MINEGRID_LOAD(entry_size);
};

const Library& library() {
  static const Library loaded;
  return loaded;
}

/// libarchive converts names to the thread's locale, and loses those that it cannot express there.
class Utf8Locale {
 public:
  Utf8Locale() : before_(::uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(before_); }

 private:
  static locale_t utf8() {
    static const auto locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t before_;
};

ArchiveEntry::Kind kind_of(archive_entry* entry) {
  using enum ArchiveEntry::Kind;
  const auto type = library().entry_filetype(entry);
  if (type == AE_IFLNK || library().entry_hardlink(entry) != nullptr) return link;
  return type == AE_IFREG ? file : type == AE_IFDIR ? directory : special;
}

}  // namespace

template <class Step>
std::int64_t ArchiveCursor::in_callback(Step step) {
  try {
    return static_cast<std::int64_t>(step());
  } catch (...) {
    failure_ = std::current_exception();
    return ARCHIVE_FATAL;
  }
}

ArchiveCursor::ArchiveCursor(ByteStream stream, Kind kind)
    : stream_(std::move(stream)), handle_(library().read_new(), library().read_free) {
  if (!handle_) throw std::bad_alloc();
  open(kind);
}

ArchiveCursor::~ArchiveCursor() = default;

void ArchiveCursor::open(Kind kind) {
  const auto on_read = [](archive*, void* data, const void** bytes) -> la_ssize_t {
    auto& self = *static_cast<ArchiveCursor*>(data);
    return self.in_callback([&] {
      const std::string_view at_hand = self.stream_.peek(1);
      self.stream_.skip(at_hand.size());
      *bytes = at_hand.data();
      return at_hand.size();
    });
  };
  const auto on_seek = [](archive*, void* data, la_int64_t offset, int whence) -> la_int64_t {
    auto& self = *static_cast<ArchiveCursor*>(data);
    return self.in_callback([&] {
      const std::uint64_t size = self.stream_.source().size().value_or(0);
      const std::uint64_t from = whence == SEEK_END   ? size
                                 : whence == SEEK_CUR ? self.stream_.offset()
                                                      : 0;
      self.stream_.seek(std::min(from + offset, size));
      return self.stream_.offset();
    });
  };

  archive* const handle = handle_.get();
  if (kind == Kind::zip) {
    library().read_support_format_zip_seekable(handle);
    library().read_set_seek_callback(handle, on_seek);
  } else if (kind == Kind::tar) {
    library().read_support_format_tar(handle);
  } else {
    library().read_support_format_raw(handle);
    library().read_support_filter_xz(handle);
    library().read_support_filter_bzip2(handle);
  }
  if (library().read_open(handle, this, nullptr, on_read, nullptr) == ARCHIVE_OK) return;
  if (kind != Kind::zip || failure_) fail();
  stream_.fail({}, "found no list of members at the end of the zip: it is cut short or damaged");
}

std::optional<ArchiveEntry> ArchiveCursor::next() {
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = library().read_next_header(handle_.get(), &entry);
  if (status == ARCHIVE_EOF && !failure_) return std::nullopt;
  // A warning is about metadata, such as an owner's name in an unknown encoding.
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();

  const char* const stored_name = library().entry_pathname(entry);
  if (stored_name == nullptr) fail();
  std::string_view name = stored_name;
  while (name.starts_with('/') || name.starts_with("./")) name.remove_prefix(1);
  return ArchiveEntry{std::string(name), kind_of(entry),
                      static_cast<std::uint64_t>(library().entry_size(entry))};
}

std::size_t ArchiveCursor::read(std::span<char> out) {
  const la_ssize_t count = library().read_data(handle_.get(), out.data(), out.size());
  if (count < 0) fail();
  return count;
}

void ArchiveCursor::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* const stated = library().error_string(handle_.get());
  const std::string_view cause = stated != nullptr ? stated : "it is damaged";
  verify();
  throw InputError(stream_.source().name(), {},
                   "cannot read the archive: " + printable(cause.substr(0, cause.find('\n'))));
}

}  // namespace minegrid
