#include "block_library.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/log.hpp>

#include <algorithm>

namespace weft::voxel::detail {
namespace {

/// Cached in the text itself, after the first time.
Hash block_text_hash(const Shared<std::string>& text) {
    return hash_value(value_of(text));
}

} // namespace

BlockLibrary::BlockLibrary(BlockTypes types) {
    versions_.push_back({0, std::move(types)});
    first_ = &versions_.back();
}

const BlockLibrary::Version& BlockLibrary::version(const ReloadedBlocks* reloaded) {
    if (reloaded == nullptr || !file_) {
        if (const Version* first = first_) return *first;
        const std::scoped_lock lock(mutex_);
        return first_version();
    }
    const Hash hash = block_text_hash(reloaded->text);
    if (const Version* latest = latest_; latest != nullptr && latest->text_hash == hash) return *latest;
    const std::scoped_lock lock(mutex_);
    const Version& later = later_version(*reloaded->text, hash);
    latest_ = &later;
    return later;
}

const BlockLibrary::Version& BlockLibrary::first_version() {
    if (first_ == nullptr) {
        const std::span<const std::byte> bytes = assets_.read(file_).value().bytes;
        const Shared<std::string> text(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
        versions_.push_back(
            {block_text_hash(text), BlockTypes::parse(std::as_bytes(std::span(*text)), file_.path()).value()});
        first_ = &versions_.back();
    }
    return *first_;
}

const BlockLibrary::Version& BlockLibrary::later_version(const std::string& text, Hash hash) {
    if (const auto known = std::ranges::find(versions_, hash, &Version::text_hash); known != versions_.end())
        return *known;
    const Result<BlockTypes> types = BlockTypes::parse(std::as_bytes(std::span(text)), file_.path());
    // A save or another player can bring any text.
    if (!types) log::warning("a reloaded version of ", types.error().what(), "; using the file as it was first read");
    versions_.push_back({hash, types ? *types : first_version().types});
    return versions_.back();
}

void BlockFileWatcher::update(const Assets& assets, const ReloadedBlocks* reloaded, Messages& messages) {
    // The world's version moves too: a load or a rewind can bring back an old one.
    const Hash in_world = library_->version(reloaded).text_hash;
    if (!on_disk_.id()) on_disk_ = load_live_file(assets, file_);
    const bool world_moved = std::exchange(compared_world_, in_world) != in_world;
    const std::uint32_t disk_version = on_disk_.version();
    const bool disk_moved = std::exchange(compared_disk_, disk_version) != disk_version;
    if (!world_moved && !disk_moved) return;
    if (world_moved) sent_ = false;
    const std::shared_ptr<const FileContents> contents = on_disk_.get();
    if (contents == nullptr) return;

    const Shared<std::string> text(contents->bytes);
    // If the disk has gone back to the world's version, an earlier message may still be waiting for a tick.
    if (block_text_hash(text) == in_world && !sent_) return;
    if (const Result<BlockTypes> types = BlockTypes::parse(std::as_bytes(std::span(*text)), file_.path()); !types) {
        log::warning(types.error().what(), "; keeping the last good version");
        return;
    }
    messages.send(ReloadedBlocks{text});
    sent_ = true;
}

} // namespace weft::voxel::detail
