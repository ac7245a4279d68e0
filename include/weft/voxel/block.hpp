#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/core/vec.hpp>

#include <array>
#include <cstdint>

namespace weft::voxel {

/// A kind of block, by its name: eight plain bytes that any component may hold. It is saved as the name, so the block
/// file may be reordered, and a name that the file lacks survives a load and a save. Making one from text costs a
/// hash and a table look-up, so keep the ones that a hot loop uses.
class Block {
public:
    static constexpr const char* type_name = "weft::voxel::Block";
    static constexpr bool stable_bytes = true;

    /// Air.
    constexpr Block() = default;
    /// Throws unless the name is 1 to 64 letters, digits, `_`, `-`, `.` and `:`. "air" is air.
    explicit Block(std::string_view name);

    /// Valid for the life of the process.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] constexpr Hash hash() const { return name_.hash(); }
    /// False for air.
    constexpr explicit operator bool() const { return static_cast<bool>(name_); }

    [[nodiscard]] std::string to_text() const { return std::string(name()); }
    [[nodiscard]] static Block from_text(std::string_view text) { return Block(text); }

    friend constexpr auto operator<=>(Block, Block) = default;

private:
    AssetId name_;
};

inline constexpr Block air;

/// The sides of a block, as they face along -x, +x, -y, +y, -z and +z.
enum class Face : std::uint8_t { West, East, Bottom, Top, North, South };

inline constexpr std::size_t face_count = 6;

[[nodiscard]] constexpr IVec3 normal_of(Face face) {
    constexpr std::array<IVec3, face_count> normals{
        {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
    return normals[static_cast<std::size_t>(face)];
}

} // namespace weft::voxel
