#pragma once

#include <weft/core/result.hpp>
#include <weft/voxel/block.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace weft::voxel {

inline constexpr int max_light = 15;

/// How a block is drawn, and what it hides.
enum class Look : std::uint8_t {
    Empty,  ///< Not at all, as air.
    Opaque, ///< A cube that hides the faces beside it, and stops light.
    Cutout, ///< A cube with holes, as leaves or glass. It hides only the faces of its own kind.
    Water,  ///< A cube that is seen through, and hides only the faces of its own kind.
    Cross,  ///< Two crossed pictures with holes, as a flower.
    Post,   ///< The middle two sixteenths of its pictures, standing upright, as a torch.
};

struct BlockType {
    Block block;
    Look look = Look::Opaque;
    /// By `Face`: which square of the sheet, counted along its rows from 0.
    std::array<std::uint16_t, face_count> tiles{};
    bool solid = true;  ///< Stops boxes.
    bool sways = false; ///< In the wind.
    int light = 0;      ///< What it gives off, up to `max_light`.
    int dimming = 0;    ///< What light loses as it enters, beyond the 1 that a step costs.
    /// The game's own words, such as "unbreakable" or "sound:wood".
    std::vector<std::string> tags;

    [[nodiscard]] bool has_tag(std::string_view tag) const;
};

/// The picture that every block's faces are squares of.
struct BlockSheet {
    AssetId image;
    int tile_size = 16;
};

/// What each name means. It never changes, copies share it, and any thread may use it.
class BlockTypes {
public:
    /// The tile of a block that has no type, which is drawn as a placeholder.
    static constexpr std::uint16_t missing_tile = 0xffff;
    static constexpr int max_tile_size = 1024;

    /// Only air.
    BlockTypes();
    /// Throws for air, a name that is given twice or a number out of range.
    explicit BlockTypes(std::vector<BlockType> types, BlockSheet sheet = {});
    /// Reads a block file. An error gives `name`, the line and the cause. The sheet's path is from the file's folder.
    [[nodiscard]] static Result<BlockTypes> parse(std::span<const std::byte> bytes, std::string_view name);

    /// Every name that has no type gets the same one: a solid, opaque cube named "weft:unknown". O(1).
    [[nodiscard]] const BlockType& operator[](Block block) const;
    [[nodiscard]] bool knows(Block block) const;
    /// In the order given, without air.
    [[nodiscard]] std::span<const BlockType> all() const;
    [[nodiscard]] const BlockSheet& sheet() const;

private:
    struct Table;
    std::shared_ptr<const Table> table_;
};

} // namespace weft::voxel
