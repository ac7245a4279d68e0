#pragma once

// The part of a world of blocks that is in the simulation's value. Not for use outside the engine.

#include <weft/core/shared.hpp>
#include <weft/voxel/terrain.hpp>

#include <vector>

namespace weft::voxel::detail {

/// Chunks by place, in a hash trie whose copies share their nodes. Reflection sees a `Shared` map, so the trie's shape
/// is in no save and no hash.
class ChunkTree {
public:
    static constexpr const char* type_name = "weft::voxel::ChunkTree";

    using Visitor = FunctionRef<void(const IVec3& place, const Shared<Chunk>& chunk)>;

    struct Entry {
        Hash key = 0;
        IVec3 place;
        Shared<Chunk> chunk;
    };

    /// A copy starts afresh: it is made to be changed, and another thread may be storing the original's.
    struct CachedHash {
        CachedHash() = default;
        CachedHash(const CachedHash& /*other*/) {}
        CachedHash& operator=(const CachedHash& /*other*/) { // NOLINT(bugprone-unhandled-self-assignment)
            value = 0;
            return *this;
        }

        mutable Hash value = 0; ///< 0 until it is known.
    };

    struct Node {
        static constexpr const char* type_name = "weft::voxel::ChunkMap";

        std::vector<Entry> entries;         ///< Of a leaf, by key.
        std::vector<Shared<Node>> children; ///< Of a branch.
        std::size_t count = 0;              ///< Of all entries beneath.
        CachedHash hash;

        static void describe_to(weft::detail::TypeBuilder& builder);
    };

    [[nodiscard]] std::size_t size() const { return root_->count; }
    /// Null if there is none.
    [[nodiscard]] const Shared<Chunk>* find(IVec3 place) const;
    /// Made if need be. The reference ends at the next change, copy or hash.
    [[nodiscard]] Shared<Chunk>& write(IVec3 place);
    void erase(IVec3 place);

    void each(Visitor visit) const;
    /// Visits each place whose chunk the two do not share, skipping the nodes that they do.
    void each_change(const ChunkTree& other, FunctionRef<void(IVec3 place)> visit) const;

    static void describe_to(weft::detail::TypeBuilder& builder);

private:
    Shared<Node> root_;
};

/// The resource. A load or an edit that would leave it out of range is refused.
struct LandValue {
    static constexpr const char* type_name = "weft::voxel::Land";

    Terrain terrain;
    ChunkTree chunks; ///< Those that differ from what the generator makes.

    static void describe_to(weft::detail::TypeBuilder& builder);
};

} // namespace weft::voxel::detail
