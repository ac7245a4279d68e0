#include "optics.hpp"

#include <cstring>

namespace weft::voxel::detail {
namespace {

using OpticsRow = std::array<std::uint8_t, chunk_side>;

std::uint8_t optics_of(const BlockType& type) {
    const int cost = type.look == Look::Opaque ? max_light : std::min(1 + type.dimming, max_light);
    return static_cast<std::uint8_t>(type.light << 4 | cost);
}

/// Turns a row's palette places into optics, by a table that takes a whole byte of them at a time.
template <unsigned Bits>
class RowDecoder {
public:
    RowDecoder(const Chunk& chunk, std::span<const std::uint8_t> palette) : words_(chunk.words().data()) {
        for (std::size_t byte = 0; byte < table_.size(); ++byte)
            for (std::size_t cell = 0; cell < per_byte; ++cell)
                table_[byte][cell] = palette[std::min(byte >> cell * Bits & ((1U << Bits) - 1), palette.size() - 1)];
    }

    void operator()(std::size_t first_cell, OpticsRow& row) const {
        // Four bytes at a time, which is the whole of the narrowest row.
        for (std::size_t quarter = 0; quarter < Bits; ++quarter) {
            const std::size_t bit = first_cell * Bits + quarter * 32;
            const std::uint64_t places = words_[bit / 64] >> bit % 64;
            for (std::size_t byte = 0; byte < 4; ++byte)
                std::memcpy(row.data() + (quarter * 4 + byte) * per_byte, &table_[places >> byte * 8 & 255], per_byte);
        }
    }

private:
    static constexpr std::size_t per_byte = 8 / Bits;

    const std::uint64_t* words_;
    std::array<std::array<std::uint8_t, per_byte>, 256> table_{};
};

} // namespace

ChunkOptics::ChunkOptics(const Chunk& chunk, const BlockTypes& types) : chunk_(&chunk) {
    palette_.reserve(chunk.palette().size());
    for (const Block block : chunk.palette()) {
        palette_.push_back(optics_of(types[block]));
        even_ = even_ && palette_.back() == palette_.front();
        glows_ = glows_ || palette_.back() >> 4 != 0;
    }
}

void ChunkOptics::copy(const CellBox& part, std::uint8_t* to, std::size_t row_stride, std::size_t layer_stride) const {
    const auto width = static_cast<std::size_t>(part.size().x);
    const auto copy_rows = [&](const auto& decode) {
        OpticsRow row{};
        row.fill(palette_[0]);
        for (int y = part.first.y; y <= part.last.y; ++y) {
            std::uint8_t* next = to + static_cast<std::size_t>(y - part.first.y) * layer_stride;
            for (int z = part.first.z; z <= part.last.z; ++z, next += row_stride) {
                decode(index_of({0, y, z}), row);
                std::memcpy(next, row.data() + part.first.x, width);
            }
        }
    };
    switch (even_ ? 0 : chunk_->bits()) {
    case 0: return copy_rows([](std::size_t, OpticsRow&) {});
    case 1: return copy_rows(RowDecoder<1>(*chunk_, palette_));
    case 2: return copy_rows(RowDecoder<2>(*chunk_, palette_));
    case 4: return copy_rows(RowDecoder<4>(*chunk_, palette_));
    case 8: return copy_rows(RowDecoder<8>(*chunk_, palette_));
    default:
        return copy_rows([&](std::size_t cell, OpticsRow& row) {
            for (std::uint8_t& optics : row) {
                optics = palette_[chunk_->words()[cell / 4] >> cell % 4 * 16 & 0xffff];
                ++cell;
            }
        });
    }
}

} // namespace weft::voxel::detail
