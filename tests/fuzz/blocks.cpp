// Text, as a block file and as a chunk.

#include "common/target.hpp"

#include <weft/voxel/block_types.hpp>
#include <weft/voxel/chunk.hpp>

namespace fuzz {
namespace {

using namespace weft::voxel;

Verdict try_as_block_file(std::string_view text) {
    const weft::Result<BlockTypes> types = BlockTypes::parse(bytes_of(text), "blocks.json");
    if (!types) return refused(types.error(), {"blocks.json:"});
    for (const BlockType& type : types->all()) require(&(*types)[type.block] == &type, "a block leads to its type");
    return Verdict::Taken;
}

Verdict try_as_chunk(std::string_view text) {
    Chunk chunk;
    try {
        chunk = Chunk::from_text(text);
    } catch (const weft::Error&) {
        return Verdict::Refused;
    }
    const std::string written = chunk.to_text();
    const Chunk again = Chunk::from_text(written);
    require(again == chunk && again.to_text() == written, "a chunk's text reads back as that chunk");
    return Verdict::Taken;
}

} // namespace

Verdict try_input(std::string_view input) {
    return try_as_block_file(input) == Verdict::Taken ? Verdict::Taken : try_as_chunk(input);
}

} // namespace fuzz
