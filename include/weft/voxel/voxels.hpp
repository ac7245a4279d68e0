#pragma once

// A world of blocks with no edge. The value holds only the terrain's settings and the chunks that were edited. All
// other land is a pure function of those settings, made ahead of need and forgotten behind, so no result depends on
// what is loaded.

#include <weft/core/function_ref.hpp>
#include <weft/core/shared.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/voxel/block_types.hpp>
#include <weft/voxel/detail/land_value.hpp>
#include <weft/voxel/terrain.hpp>

#include <memory>
#include <optional>

namespace weft {
class Simulation;
}

namespace weft::voxel {

namespace detail {
class LandSource;
class VoxelsParam;
} // namespace detail

/// In x and z, cells lie from minus this up to one less than it.
inline constexpr int max_cell = 1 << 30;
/// How many chunks one `fill` may touch.
inline constexpr int max_filled_chunks = 1 << 16;

/// Beside a `Transform3`, has the land around the entity made ahead of need, on the job pool.
struct Explorer {
    static constexpr const char* type_name = "weft::voxel::Explorer";

    static constexpr int max_radius = 32;

    int radius = 2; ///< In chunks. More than `max_radius` counts as that.
};

struct LandStats {
    std::size_t columns = 0; ///< That are loaded.
    std::size_t bytes = 0;   ///< Of those.
    std::size_t edited_chunks = 0;
    std::uint64_t columns_made = 0; ///< Ever.
};

/// The blocks. A tick system takes `Voxels&` to edit them, and any system may take `const Voxels&`. Const calls are
/// safe on several threads at once. A call that reaches land which is not loaded makes it, and waits.
class Voxels {
public:
    /// A handle to a simulation's, valid for as long as that. Throws unless it was given to `add_voxels`.
    explicit Voxels(Simulation& simulation);
    /// A world of its own, for a tool or a test.
    Voxels(BlockTypes types, const Terrain& terrain, Generator generator = natural_land);
    Voxels(Voxels&& other) noexcept;
    Voxels& operator=(Voxels&& other) noexcept;
    ~Voxels();

    [[nodiscard]] const BlockTypes& types() const;
    [[nodiscard]] const Terrain& terrain() const;

    /// Air outside the world. Takes no lock while the cells asked for stay close together.
    [[nodiscard]] Block get(IVec3 cell) const;
    [[nodiscard]] const BlockType& type_at(IVec3 cell) const { return types()[get(cell)]; }
    /// Whether a cell can hold a block.
    [[nodiscard]] bool contains(IVec3 cell) const;
    /// The lowest y that has nothing solid at or above it.
    [[nodiscard]] int height_at(IVec2 place) const;

    /// Throws for a cell that the world does not contain.
    void set(IVec3 cell, Block block);
    /// Every cell of the box with these opposite corners, both included. Throws, having changed nothing, if the world
    /// does not contain it or it touches more than `max_filled_chunks`.
    void fill(IVec3 one_corner, IVec3 opposite, Block block);
    /// Begins another world, without the edits. Throws for a setting out of range.
    void reset(const Terrain& terrain);

    // For what is derived from the blocks, such as light and meshes.

    /// As it is now. All air outside the world.
    [[nodiscard]] Shared<Chunk> chunk(IVec3 place) const;
    /// The whole world as it is now, in O(1), which later edits leave alone. It shares the loaded land, and may
    /// outlive this and its simulation.
    [[nodiscard]] Voxels copy() const;
    /// Whether both have the same types, generator and terrain, and so differ at most by edits.
    [[nodiscard]] bool same_land(const Voxels& other) const;
    /// Visits each chunk that may differ from that of a world with the same land. O(those chunks).
    void each_change(const Voxels& other, FunctionRef<void(IVec3 place)> visit) const;

    [[nodiscard]] LandStats stats() const;

private:
    friend class detail::VoxelsParam;
    Voxels(std::shared_ptr<detail::LandSource> source, World* world);

    [[nodiscard]] const detail::LandValue& value() const;
    [[nodiscard]] detail::LandValue& value_to_edit();
    void fill_in_chunk(IVec3 place, IVec3 first, IVec3 last, Block block);

    std::shared_ptr<detail::LandSource> source_;
    World* world_ = nullptr;            ///< Null unless it is a handle.
    const BlockTypes* types_ = nullptr; ///< Null for a handle, whose types follow the world.
    detail::LandValue own_;             ///< For a handle, what stands in while the world has none.
};

struct VoxelOptions {
    static constexpr std::size_t usual_spare_columns = 512;

    AssetId blocks = "blocks.json";
    Terrain terrain; ///< Of a new game. A seed of 0 stands for the simulation's.
    Generator generator = natural_land;
    /// In place of the block file.
    std::optional<BlockTypes> types;
    /// How many columns stay loaded beyond those that explorers keep. The least recently used is forgotten first.
    std::size_t spare_columns = usual_spare_columns;
};

namespace detail {

/// How a system gets `Voxels&` or `const Voxels&`.
class VoxelsParam {
protected:
    VoxelsParam(SystemSetup& setup, SystemSetup::Access access);

    Voxels voxels_;

private:
    [[nodiscard]] static Voxels declared(SystemSetup& setup, SystemSetup::Access access);
};

class WrittenVoxelsParam : VoxelsParam {
public:
    explicit WrittenVoxelsParam(SystemSetup& setup) : VoxelsParam(setup, SystemSetup::Access::Write) {}

    [[nodiscard]] Voxels& get() { return voxels_; }
};

} // namespace detail
} // namespace weft::voxel

namespace weft {

/// Gives a simulation its world of blocks. The block file is read by the first tick, or sooner if needed, and a broken
/// one throws there with the file, the line and the cause. Throws if called twice, or for a terrain out of range.
void add_voxels(Simulation& simulation, voxel::VoxelOptions options = {});

template <>
class SystemParam<voxel::Voxels> : voxel::detail::VoxelsParam {
public:
    explicit SystemParam(SystemSetup& setup) : VoxelsParam(setup, SystemSetup::Access::Read) {}

    [[nodiscard]] const voxel::Voxels& get() const { return voxels_; }
};

// A `SystemParam` is not told whether the system takes it as const.
template <>
inline auto detail::choose_param<voxel::Voxels&>() {
    return static_cast<voxel::detail::WrittenVoxelsParam*>(nullptr);
}

} // namespace weft
