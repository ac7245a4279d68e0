#include "small_world.hpp"

#include <weft/core/value.hpp>

#include <gtest/gtest.h>

namespace small_world {
namespace {

Block numbered_block(std::size_t number) {
    return Block(weft::concat("kind", number));
}

IVec3 cell_at_index(std::size_t index) {
    const auto number = static_cast<int>(index);
    return {number % 32, number / 1024, number / 32 % 32};
}

TEST(Block, IsItsNameAndRefusesAnyThatTextCannotHold) {
    EXPECT_EQ(Block("mod:red-brick.2").name(), "mod:red-brick.2");
    EXPECT_EQ(Block("air"), air);
    for (const std::string& name : {std::string(), std::string("a b"), std::string("a|b"), std::string(65, 'a')})
        EXPECT_THAT(error_from([&] { static_cast<void>(Block(name)); }), mentions("cannot be named"));
}

TEST(Chunk, BlockMinusOneBelongsToChunkMinusOne) {
    EXPECT_EQ(chunk_of({-1, 0, -33}), (IVec3{-1, 0, -2}));
    EXPECT_EQ(within_chunk({-1, 0, -33}), (IVec3{31, 0, 31}));
    Voxels voxels = level_world();
    voxels.set({-1, 9, 0}, dirt);
    EXPECT_EQ(voxels.chunk({-1, 0, 0})->get({31, 9, 0}), dirt);
    EXPECT_EQ(*voxels.chunk({0, 0, 0}), *voxels.chunk({5, 0, 5}));
}

TEST(Chunk, WidensAsBlocksArriveAndAgreesWithAPlainArray) {
    weft::Random random = weft::Random::seeded(1);
    Chunk chunk;
    std::vector<Block> plain(chunk_volume);
    std::size_t kinds = 1;
    for (const auto& [most_kinds, bits] : {std::pair{1U, 0}, {2U, 1}, {4U, 2}, {16U, 4}, {256U, 8}, {800U, 16}}) {
        for (; kinds < most_kinds; ++kinds) {
            // A stretch of its own, so that no kind is overwritten.
            const std::size_t index = kinds * 40 + random.below(40);
            chunk.set(cell_at_index(index), plain[index] = numbered_block(kinds));
        }
        EXPECT_EQ(chunk.bits(), bits);
        std::array<std::uint16_t, chunk_volume> cells{};
        chunk.unpack(cells);
        for (std::size_t index = 0; index < chunk_volume; ++index)
            if (chunk.get(cell_at_index(index)) != plain[index] || chunk.palette()[cells[index]] != plain[index])
                FAIL() << "cell " << index << " at " << bits << " bits";
        EXPECT_EQ(Chunk::from_text(chunk.to_text()), chunk);
    }
}

TEST(Chunk, ForgetsBlocksThatAreGoneInsteadOfGrowing) {
    Chunk chunk(stone);
    for (std::size_t kind = 0; kind < 100; ++kind) chunk.set({1, 2, 3}, numbered_block(kind));
    EXPECT_LE(chunk.bits(), 2);
    EXPECT_EQ(chunk.get({1, 2, 3}), numbered_block(99));
    chunk.fill({}, {31, 31, 31}, dirt);
    EXPECT_EQ(chunk.bits(), 0);
}

TEST(Chunk, APaletteLosesItsUnusedAndRepeatedEntries) {
    std::array<std::uint16_t, chunk_volume> cells{};
    cells[7] = 2;
    cells[8] = 3;
    const std::array palette{stone, water, stone, dirt};
    const Chunk chunk(palette, cells);
    EXPECT_THAT(chunk.palette(), testing::ElementsAre(stone, dirt));
    EXPECT_EQ(chunk.to_text(), "stone dirt|8ab32759a");
    cells[9] = 4;
    EXPECT_THAT(error_from([&] { Chunk(palette, cells); }), mentions("place 4", "palette of 4"));
    EXPECT_THAT(error_from([&] { return chunk.get({0, 32, 0}); }), mentions("no cell (0, 32, 0)"));
}

TEST(Chunk, EqualBlocksAreEqualWhateverTheirHistory) {
    Chunk built(stone);
    built.set({3, 3, 3}, water);
    built.set({3, 3, 3}, stone);
    built.fill({0, 1, 0}, {31, 31, 31}, air);
    Chunk poured;
    poured.fill({}, {31, 0, 31}, stone);
    EXPECT_EQ(built, poured);
    EXPECT_EQ(built.to_text(), poured.to_text());
    poured.set({31, 31, 31}, stone);
    EXPECT_NE(built, poured);
}

TEST(Chunk, ItsMemoryIsCountedInAWorldsHeap) {
    Chunk chunk;
    chunk.set({}, stone);
    EXPECT_GE(weft::heap_bytes(weft::value_of(chunk)), chunk_volume / 8);
}

TEST(ChunkText, IsAStoredFormat) {
    Chunk chunk;
    EXPECT_EQ(chunk.to_text(), "air|32768a");
    chunk.fill({}, {31, 0, 31}, stone);
    chunk.set({5, 1, 0}, Block("torch"));
    EXPECT_EQ(chunk.to_text(), "stone air torch|1024a5bc31738b");

    const std::string wide =
        "a b c d e f g h i j k l m n o p q r s t u v w x y z ore|abcdefghijklmnopqrstuvwxyz32742Ba";
    EXPECT_EQ(Chunk::from_text(wide).get({25, 0, 0}), Block("z"));
    EXPECT_EQ(Chunk::from_text(wide).get({26, 0, 0}), Block("ore"));
    EXPECT_EQ(Chunk::from_text(wide).to_text(), wide);
}

TEST(ChunkText, EachFaultIsRefusedWithItsCause) {
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string_view, std::string>>{
             {"", "no '|'"},
             {"air|", "ends after 0 of"},
             {"air|32767a", "ends after 32767"},
             {"air|32768aa", "letter 11 of a chunk, there are more than 32768"},
             {"air|99999999999999999999a", "above 32768"},
             {"air|32768ZZZZZZZZZZZZZZZZa", "above 32768"},
             {"air|0a32768a", "a run is a count and then letters"},
             {"air|32768", "a run is a count and then letters"},
             {"air|32768b", "block 2, and 1 are named"},
             {"air stone|b32767a", "order"},
             {"air stone|32768a", "names 2 blocks and holds 1"},
             {"a/b|32768a", "cannot be named \"a/b\""},
             {"|32768a", "cannot be named"}})
        EXPECT_THAT(error_from([given = text] { return Chunk::from_text(given); }), mentions(cause)) << text;
}

} // namespace
} // namespace small_world
