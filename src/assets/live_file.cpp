#include "live_file.hpp"

#include <weft/assets/detail/companion.hpp>
#include <weft/core/log.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

LiveFile*& file_being_loaded() {
    thread_local LiveFile* file = nullptr;
    return file;
}

std::optional<Hash> hash_if_read(const Result<std::vector<std::byte>>& bytes) {
    return bytes ? std::optional(hash_bytes(*bytes)) : std::nullopt;
}

} // namespace

Result<std::vector<std::byte>> read_companion(const std::filesystem::path& path) {
    LiveFile* const file = file_being_loaded();
    return file != nullptr ? file->follow(path) : read_file(path);
}

void LoadTally::begin_load() {
    const std::scoped_lock lock(mutex_);
    if (progress_.finished()) progress_ = {};
    ++progress_.total;
}

void LoadTally::end_load() {
    const std::scoped_lock lock(mutex_);
    ++progress_.done;
}

LoadProgress LoadTally::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

LiveFile::LiveFile(AssetId id, Decoder decoder, std::string_view remedy, std::shared_ptr<const Roots> roots,
                   std::shared_ptr<LoadTally> tally)
    : id_(id), decoder_(decoder), remedy_(remedy), roots_(std::move(roots)), tally_(std::move(tally)) {
    tally_->begin_load();
}

void LiveFile::finish() {
    if (counted_) return;
    const std::scoped_lock lock(work_);
    if (counted_) return;
    load();
    tally_->end_load();
    counted_ = true;
}

void LiveFile::reload() {
    finish();
    const std::scoped_lock lock(work_);
    if (stamp_in_doubt_ || look() != loaded_) load();
}

void LiveFile::reload_when_settled() {
    if (!counted_) return;
    const std::scoped_lock lock(work_);
    const std::vector<FileStamp> now = look();
    const bool settled = std::exchange(last_seen_, now) == now;
    if (settled && (stamp_in_doubt_ || now != loaded_)) load();
}

void LiveFile::mark_unloaded() {
    unloaded_ = true;
    tally_->note_change();
}

Result<std::vector<std::byte>> LiveFile::follow(const std::filesystem::path& path) {
    const FileStamp stamp = noted(FileStamp::of(path));
    Result<std::vector<std::byte>> bytes = read_file(path);
    companions_.try_emplace(path, Companion{stamp, hash_if_read(bytes)});
    return bytes;
}

Decoder::Value LiveFile::value() const {
    const std::scoped_lock lock(result_);
    return value_;
}

std::string LiveFile::error() const {
    const std::scoped_lock lock(result_);
    return error_;
}

std::vector<FileStamp> LiveFile::look() const {
    std::vector<FileStamp> stamps{own_stamp()};
    for (const auto& [path, companion] : companions_) stamps.push_back(FileStamp::of(path));
    return stamps;
}

FileStamp LiveFile::noted(FileStamp stamp) {
    stamp_in_doubt_ = stamp_in_doubt_ || stamp.fresh();
    return stamp;
}

bool LiveFile::companions_changed() const {
    return std::ranges::any_of(
        companions_, [](const auto& each) { return hash_if_read(read_file(each.first)) != each.second.hash; });
}

FileStamp LiveFile::own_stamp() const {
    const auto path = roots_->locate(id_);
    return path ? FileStamp::of(*path) : FileStamp();
}

void LiveFile::load() {
    // Taken before the read, so that a write during it is seen as a change.
    stamp_in_doubt_ = false;
    loaded_.assign(1, noted(own_stamp()));
    for (auto& [path, companion] : companions_) companion.stamp = noted(FileStamp::of(path));
    LiveFile* const outer = std::exchange(file_being_loaded(), this);
    try {
        decode_if_changed();
    } catch (const std::exception& error) {
        fail(concat(id_.path(), ": cannot be loaded: ", error.what()));
    } catch (...) {
        fail(concat(id_.path(), ": cannot be loaded: something that is not a std::exception was thrown"));
    }
    file_being_loaded() = outer;
    for (const auto& [path, companion] : companions_) loaded_.push_back(companion.stamp);
    last_seen_ = loaded_;
}

void LiveFile::decode_if_changed() {
    const auto path = roots_->find(id_);
    const auto bytes = path ? read_file(*path) : path.error();
    if (!bytes) {
        decoded_.reset();
        fail(bytes.error().what());
        return;
    }
    const Hash hash = hash_bytes(*bytes);
    if (std::exchange(decoded_, hash) == hash && !companions_changed()) return;
    companions_.clear();
    if (Result<Decoder::Value> value = decoder_.call(decoder_.function, *bytes, path->string()))
        succeed(std::move(*value));
    else
        fail(value.error().what());
}

void LiveFile::succeed(Decoder::Value value) {
    if (state_ != LoadState::Loading) log::info("reloaded ", id_.path());
    {
        const std::scoped_lock lock(result_);
        // Swapped, so that the old version is freed outside the lock.
        value_.swap(value);
        error_.clear();
        ++version_;
        state_ = LoadState::Ready;
    }
    tally_->note_change();
}

void LiveFile::fail(std::string_view message) {
    const std::string_view remedy = version_ > 0 ? "keeping the last good version" : std::string_view(remedy_);
    if (error() != message) log::warning(message, remedy.empty() ? "" : "; ", remedy);
    {
        const std::scoped_lock lock(result_);
        error_ = message;
        if (version_ == 0) state_ = LoadState::Failed;
    }
    tally_->note_change();
}

} // namespace weft::detail
