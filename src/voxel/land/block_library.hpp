#pragma once

#include <weft/assets/live.hpp>
#include <weft/core/shared.hpp>
#include <weft/sim/messages.hpp>
#include <weft/voxel/block_types.hpp>

#include <atomic>
#include <list>
#include <mutex>

namespace weft::voxel::detail {

/// The block file's text after a reload: first a message, so that no tick depends on what is on disk by then, and from
/// then on a resource.
struct ReloadedBlocks {
    static constexpr const char* type_name = "weft::voxel::ReloadedBlocks";

    Shared<std::string> text;
};

/// Each version of the block file that a world has had. They last as long as it does. Safe on any thread.
class BlockLibrary {
public:
    struct Version {
        Hash text_hash = 0;
        BlockTypes types;
    };

    BlockLibrary(Assets assets, AssetId file) : assets_(std::move(assets)), file_(file) {}
    /// Types that no file can replace.
    explicit BlockLibrary(BlockTypes types);

    /// That of a world which has this resource, or none. Throws if the file as first read is needed and is broken.
    [[nodiscard]] const Version& version(const ReloadedBlocks* reloaded);

private:
    // These two need the mutex.
    [[nodiscard]] const Version& first_version();
    [[nodiscard]] const Version& later_version(const std::string& text, Hash hash);

    Assets assets_{std::vector<std::filesystem::path>()};
    AssetId file_;
    std::mutex mutex_;
    std::list<Version> versions_;
    std::atomic<const Version*> first_ = nullptr;
    std::atomic<const Version*> latest_ = nullptr;
};

/// A frame system that sends the block file whenever it differs from the world's version, and warns of a broken one.
class BlockFileWatcher {
public:
    BlockFileWatcher(BlockLibrary& library, AssetId file) : library_(&library), file_(file) {}

    void update(const Assets& assets, const ReloadedBlocks* reloaded, Messages& messages);

private:
    BlockLibrary* library_;
    AssetId file_;
    Live<FileContents> on_disk_;
    // What it last saw in the world and on disk, and whether it sent that.
    Hash compared_world_ = 0;
    std::uint32_t compared_disk_ = 0;
    bool sent_ = false;
};

} // namespace weft::voxel::detail
