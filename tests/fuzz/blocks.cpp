// Text, as a block file and as a chunk.

#include <weft/voxel/block_types.hpp>
#include <weft/voxel/chunk.hpp>

#include <cstdlib>

namespace {

using namespace weft::voxel;

void try_as_block_file(std::string_view text) {
    const weft::Result<BlockTypes> types = BlockTypes::parse(std::as_bytes(std::span(text)), "blocks.json");
    if (!types) {
        if (!std::string_view(types.error().what()).starts_with("blocks.json:")) std::abort();
        return;
    }
    for (const BlockType& type : types->all())
        if (&(*types)[type.block] != &type) std::abort();
}

void try_as_chunk(std::string_view text) {
    Chunk chunk;
    try {
        chunk = Chunk::from_text(text);
    } catch (const weft::Error&) {
        return;
    }
    const std::string written = chunk.to_text();
    const Chunk again = Chunk::from_text(written);
    if (again != chunk || again.to_text() != written) std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, // NOLINT(readability-identifier-naming)
                                      std::size_t size) {       // NOLINT(readability-identifier-naming)
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    try_as_block_file(text);
    try_as_chunk(text);
    return 0;
}
