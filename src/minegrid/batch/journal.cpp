#include "minegrid/batch/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "minegrid/batch/wire.hpp"

namespace minegrid {

MINEGRID_FIELDS(RunSettings, options, seed)

namespace {

using namespace std::chrono_literals;

constexpr std::string_view signature = "minegrid journal";
constexpr std::uint64_t format_version = 1;

using Record = std::variant<RunSettings, Piece, Checkpoint>;

std::size_t hash_of(const std::string& input) { return std::hash<std::string>()(input); }

/// The settings that a journal was begun with; nothing if it did not get that far.
std::optional<RunSettings> settings_in(const RecordLog& log) {
  if (!log.version()) return std::nullopt;
  if (log.version() != format_version) {
    throw Error(fmt::format("{} has format version {}, and this minegrid reads version {}",
                            log.path(), *log.version(), format_version));
  }
  const auto bytes = log.read(log.first_record());
  if (!bytes) return std::nullopt;
  return std::get<RunSettings>(decode<Record>(*bytes));
}

std::set<std::string> lines_of(const std::string& text) {
  std::set<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.insert(line);
  return lines;
}

/// An option of `settings` that `other` lacks.
std::optional<std::string> option_missing_from(const RunSettings& other,
                                               const RunSettings& settings) {
  if (settings.seed && settings.seed != other.seed) return fmt::format("--seed {}", *settings.seed);
  std::vector<std::string> missing;
  std::ranges::set_difference(lines_of(settings.options), lines_of(other.options),
                              std::back_inserter(missing));
  return missing.empty() ? std::nullopt : std::optional(missing[0]);
}

}  // namespace

std::optional<std::uint64_t> Journal::stored_seed(const std::string& output) {
  if (!status_of(path_for(output))) return std::nullopt;
  const auto settings = settings_in(RecordLog(path_for(output), signature));
  return settings ? settings->seed : std::nullopt;
}

Journal::Journal(const std::string& output, const RunSettings& settings, bool resume,
                 Listener& listener)
    : log_(path_for(output), signature) {
  if (const auto stored = resume ? settings_in(log_) : std::nullopt) {
    const auto dropped = option_missing_from(settings, *stored);
    const auto added = option_missing_from(*stored, settings);
    if (dropped || added) {
      throw Error(fmt::format("cannot resume with different options: the interrupted run {} '{}'",
                              dropped ? "had" : "did not have", dropped ? *dropped : *added));
    }
    load();
    return;
  }
  if (resume) listener.note(fmt::format("{} holds no earlier work; starting afresh", log_.path()));
  if (!resume && log_.version()) {
    listener.warning(fmt::format("starting over without --resume, which discards {}", log_.path()));
  }
  log_.restart(format_version);
  log_.append(encode(Record(settings)));
}

Journal::~Journal() {
  if (!holds_work_) log_.remove();
}

void Journal::load() {
  log_.recover([this](std::uint64_t offset, std::string_view bytes) {
    if (offset == log_.first_record()) return;
    // Pieces and checkpoints both begin with their input.
    index_.emplace_back(hash_of(decode<std::pair<std::size_t, std::string>>(bytes).second), offset);
  });
  std::ranges::sort(index_);
  holds_work_ = !index_.empty();
}

bool Journal::knows(const std::string& input) const {
  return !index_.empty() && std::ranges::binary_search(index_, hash_of(input), {},
                                                       [](auto entry) { return entry.first; });
}

ResumePoint Journal::replay(const std::string& input, const FileStamp& stamp,
                            const std::function<void(const Piece&)>& use) const {
  ResumePoint point;
  const auto goes_on_here = [&](const auto* entry) {
    return entry && entry->input == input && entry->stamp == stamp &&
           entry->boards_before == point.cursor.boards && !point.finished;
  };
  const std::size_t hash = hash_of(input);
  for (auto entry = std::ranges::lower_bound(index_, std::pair(hash, std::uint64_t{0}));
       entry != index_.end() && entry->first == hash; ++entry) {
    const auto bytes = log_.read(entry->second);
    if (!bytes) throw Error(log_.path() + " changed while it was being read");
    auto record = decode<Record>(*bytes);
    if (const auto* piece = std::get_if<Piece>(&record); goes_on_here(piece)) {
      use(*piece);
      point = {piece->reached, piece->finished, {}};
    } else if (auto* checkpoint = std::get_if<Checkpoint>(&record); goes_on_here(checkpoint)) {
      point.checkpoint = std::move(*checkpoint);
    }
  }
  return point;
}

void Journal::add(const Piece& piece) {
  // A failure may have been a passing one, so it is always tried again.
  if (!piece.stamp || piece.failure) return seal_open_piece();
  if (!open_piece_ && piece.finished) return append(piece);
  if (open_piece_) {
    open_piece_->append(piece);
  } else {
    open_piece_ = piece;
  }
  constexpr std::size_t large_piece_bytes = 1 << 18;
  if (piece.finished || open_piece_->part.rows.size() >= large_piece_bytes ||
      Clock::now() - last_sealed_ >= interval()) {
    seal_open_piece();
  }
}

void Journal::add(const Checkpoint& checkpoint) {
  seal_open_piece();
  append(checkpoint);
  flush();
}

void Journal::flush() {
  log_.flush();
  if (Clock::now() - last_synced_ < 30s) return;
  log_.sync();
  last_synced_ = Clock::now();
}

std::chrono::duration<double> Journal::interval() const {
  return std::max<std::chrono::duration<double>>(0.25s, (Clock::now() - started_) / 50);
}

void Journal::seal_open_piece() {
  if (!open_piece_) return;
  append(*open_piece_);
  open_piece_.reset();
  last_sealed_ = Clock::now();
}

/// Encodes the entry as a Record would be, without copying it into one.
template <class Entry>
void Journal::append(const Entry& entry) {
  const std::size_t index = Record(std::in_place_type<Entry>).index();
  log_.append(encode(std::tie(index, entry)));
  holds_work_ = true;
}

}  // namespace minegrid
