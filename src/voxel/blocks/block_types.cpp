#include <weft/voxel/block_types.hpp>

#include <weft/core/text.hpp>

#include <algorithm>
#include <bit>

namespace weft::voxel {
namespace {

void check_block_type(const BlockType& type) {
    if (!type.block) throw Error("air is built in, and cannot be given a type");
    const auto check_level = [&](std::string_view what, int level) {
        if (level < 0 || level > max_light)
            throw Error(
                concat("the ", what, " of block '", type.block.name(), "' is ", level, ", not from 0 to ", max_light));
    };
    check_level("light", type.light);
    check_level("dimming", type.dimming);
    if (type.look > Look::Post)
        throw Error(concat("block '", type.block.name(), "' has no look ", static_cast<int>(type.look)));
}

} // namespace

struct BlockTypes::Table {
    struct Slot {
        Block block;
        const BlockType* type = nullptr;
    };

    std::vector<BlockType> types;
    BlockSheet sheet;
    BlockType of_air{.look = Look::Empty, .solid = false};
    BlockType of_unknown{.block = Block("weft:unknown")};
    std::vector<Slot> slots; ///< Open addressing, at most a quarter full.

    /// The block's own, or the empty one where it would go.
    [[nodiscard]] std::size_t slot_of(Block block) const {
        const std::size_t mask = slots.size() - 1;
        std::size_t slot = block.hash() & mask;
        while (slots[slot].type != nullptr && slots[slot].block != block) slot = (slot + 1) & mask;
        return slot;
    }

    void list(const BlockType& type) {
        Slot& slot = slots[slot_of(type.block)];
        if (slot.type != nullptr) throw Error(concat("block '", type.block.name(), "' is given twice"));
        slot = {type.block, &type};
    }
};

bool BlockType::has_tag(std::string_view tag) const {
    return std::ranges::find(tags, tag) != tags.end();
}

BlockTypes::BlockTypes() : BlockTypes(std::vector<BlockType>()) {}

BlockTypes::BlockTypes(std::vector<BlockType> types, BlockSheet sheet) {
    if (sheet.tile_size < 1 || sheet.tile_size > max_tile_size)
        throw Error(concat("a block sheet's tile size is ", sheet.tile_size, ", not from 1 to ", max_tile_size));
    const auto table = std::make_shared<Table>();
    table->types = std::move(types);
    table->sheet = sheet;
    table->of_unknown.tiles.fill(missing_tile);
    table->slots.resize(std::bit_ceil(4 * (table->types.size() + 1)));
    table->list(table->of_air);
    for (const BlockType& type : table->types) {
        check_block_type(type);
        table->list(type);
    }
    table_ = table;
}

const BlockType& BlockTypes::operator[](Block block) const {
    const BlockType* type = table_->slots[table_->slot_of(block)].type;
    return type != nullptr ? *type : table_->of_unknown;
}

bool BlockTypes::knows(Block block) const {
    return table_->slots[table_->slot_of(block)].type != nullptr;
}

std::span<const BlockType> BlockTypes::all() const {
    return table_->types;
}

const BlockSheet& BlockTypes::sheet() const {
    return table_->sheet;
}

} // namespace weft::voxel
