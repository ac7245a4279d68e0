#pragma once

#include <weft/voxel/chunk.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace weft::voxel::meshing {

static_assert(std::endian::native == std::endian::little, "two rows are read as one word, the first lowest");

inline constexpr std::size_t side = chunk_side;
inline constexpr std::size_t row_count = side * side;

/// A bit for each cell of a chunk. Unless said otherwise, it is bit x of row `y * 32 + z`.
struct alignas(64) BitCube : std::array<std::uint32_t, row_count> {};

/// The chunk with a border of one cell.
inline constexpr std::size_t padded_side = side + 2;
inline constexpr std::size_t padded_row_count = padded_side * padded_side;

/// A bit for each cell of the chunk and its border: bit `x + 1` of row `padded_row(y, z)`. A spare layer follows, so
/// that a pass needs no special case for the last one.
using PaddedBits = std::array<std::uint64_t, padded_row_count + padded_side + 1>;

/// For y and z from -1 to 32.
constexpr std::size_t padded_row(int y, int z) {
    return static_cast<unsigned>(y + 1) * padded_side + static_cast<unsigned>(z + 1);
}

constexpr std::size_t row_of(int y, int z) {
    return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(z);
}

enum class Axis : std::uint8_t { X, Y, Z };

constexpr Axis axis_of(Face face) {
    return static_cast<Axis>(static_cast<unsigned>(face) / 2);
}

/// One of a thing for each axis or each face.
template <class Key, class Value, std::size_t Count>
struct Keyed : std::array<Value, Count> {
    Value& operator[](Key key) { return this->data()[static_cast<std::size_t>(key)]; }
    const Value& operator[](Key key) const { return this->data()[static_cast<std::size_t>(key)]; }
};
template <class Value>
using ByAxis = Keyed<Axis, Value, 3>;
template <class Value>
using ByFace = Keyed<Face, Value, face_count>;

inline constexpr std::array<Face, face_count> all_faces{Face::West, Face::East,  Face::Bottom,
                                                        Face::Top,  Face::North, Face::South};

/// Reads a chunk's packed words without a branch.
class PackedCells {
public:
    explicit PackedCells(const Chunk& chunk)
        : words_(chunk.bits() == 0 ? &no_words : chunk.words().data()), bits_(static_cast<std::size_t>(chunk.bits())),
          mask_((std::uint64_t{1} << bits_) - 1) {}

    /// The place in the palette of the cell with this `index_of`.
    std::size_t operator[](std::size_t cell) const { return words_[cell * bits_ / 64] >> (cell * bits_ % 64) & mask_; }

private:
    static constexpr std::uint64_t no_words = 0;

    const std::uint64_t* words_;
    std::size_t bits_;
    std::uint64_t mask_;
};

} // namespace weft::voxel::meshing
