#include "formats.hpp"
#include "village.hpp"

#include <weft/core/bytes.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>

namespace saves {
namespace {

using support::mentions;

struct Vast {
    std::array<std::uint8_t, 1 << 16> bytes{};
};

struct Hoard {
    static constexpr const char* type_name = "Hoard";
    std::vector<Vast> list;
    std::map<std::string, Vast> map;
};

std::string refusal_of(std::span<const std::byte> file) {
    weft::World world;
    const weft::Entity only = world.spawn(village::Tool{3});
    std::string error = error_of(weft::world_from_bytes(world, file, {.name = "bad.save"}));
    EXPECT_EQ(world.size(), 1U);
    EXPECT_EQ(world.get<village::Tool>(only).wear, 3);
    return error;
}

Bytes packed(const Bytes& body) {
    return weft::pack_file({"save"}, body).value();
}

Bytes varints(std::initializer_list<std::uint64_t> numbers) {
    weft::ByteWriter writer;
    for (const std::uint64_t number : numbers) writer.write_varint(number);
    return std::move(writer).take();
}

TEST(BadInput, ABinarySaveCutAnywhereIsTruncated) {
    const Bytes file = weft::world_to_bytes(village::founded()).value();
    for (std::size_t size = 1; size < file.size(); ++size)
        ASSERT_THAT(refusal_of(std::span(file).first(size)), mentions("bad.save: is truncated")) << size;
}

TEST(BadInput, ABinarySaveWithAnyByteChangedIsRefused) {
    Bytes file = weft::world_to_bytes(village::founded()).value();
    for (std::byte& byte : file) {
        byte ^= std::byte{0x10};
        ASSERT_THAT(refusal_of(file), testing::StartsWith("bad.save:"));
        byte ^= std::byte{0x10};
    }
    file.back() ^= std::byte{1};
    EXPECT_THAT(refusal_of(file), mentions("corrupt", "checksum"));
}

TEST(BadInput, ForeignAndNewerFilesAreToldApart) {
    EXPECT_THAT(refusal_of({}), mentions("bad.save: is empty"));
    EXPECT_THAT(refusal_of(bytes_of("\x89PNG\r\n\x1a\n")), mentions("bad.save", "neither a binary save nor JSON"));
    EXPECT_THAT(refusal_of(weft::pack_file({"replay"}, {}).value()), mentions("bad.save: is a replay, not a save"));
    EXPECT_THAT(refusal_of(weft::pack_file({"save", 2}, {}).value()), mentions("bad.save: is newer", "format 2"));
    EXPECT_THAT(refusal_of(bytes_of(replaced(text_of(packed({})) + "padding", "\r\n", "\n"))),
                mentions("copied as text"));
}

TEST(BadInput, ABodyOverTheLimitIsRefusedFromItsHeader) {
    Bytes file = packed({});
    const auto put = [&](std::size_t at, std::uint64_t number) { std::memcpy(&file[at], &number, sizeof number); };
    put(24, std::uint64_t{1} << 40U);
    put(40, weft::hash_bytes(std::span(file).subspan(48), weft::hash_bytes(std::span(file).first(40))));
    EXPECT_THAT(refusal_of(file), mentions("too large", "1073741824"));
}

TEST(BadInput, AFrameTooShortForTheBodyItClaimsIsRefusedFromItsHeader) {
    Bytes file = packed({});
    file.resize(48);
    // A frame of zstd that states a gibibyte, and holds one empty block.
    std::ranges::copy(bytes_of({"\x28\xb5\x2f\xfd\xa0\0\0\0\x40\1\0\0", 12}), std::back_inserter(file));
    const auto put = [&](std::size_t at, std::uint64_t number) { std::memcpy(&file[at], &number, sizeof number); };
    put(24, weft::max_body_size);
    put(32, 12);
    put(40, weft::hash_bytes(std::span(file).subspan(48), weft::hash_bytes(std::span(file).first(40))));
    EXPECT_THAT(refusal_of(file), mentions("bad.save", "12 bytes cannot hold the 1073741824"));
    EXPECT_TRUE(weft::unpack_file({"save"}, packed(Bytes(std::size_t{1} << 24U)), "the most compressible"));
}

TEST(BadInput, CountsThatTheDataCannotBackAreRefusedBeforeAllocating) {
    constexpr std::uint64_t huge = std::uint64_t{1} << 31U;
    EXPECT_THAT(refusal_of(packed(varints({huge}))), mentions("count of types", "limit"));
    EXPECT_THAT(refusal_of(packed(varints({0, huge, 0}))), mentions("handles up to index", "limit"));
    EXPECT_THAT(refusal_of(packed(varints({0, 1, 1, 0, huge, 0}))), mentions("byte ", "2147483648 rows"));
    EXPECT_THAT(refusal_of(packed(varints({0, 0, 0, 7}))), mentions("follow the last table"));
}

TEST(BadInput, AShortJsonTextCannotAskForVastContainers) {
    weft::World world;
    world.insert_resource(Hoard{});
    const auto hoard = [](std::string_view field, int count) {
        const bool keyed = field == "map";
        std::string parts;
        for (int index = 0; index < count; ++index) parts += keyed ? weft::concat('"', index, "\": {},") : "{},";
        return bytes_of(weft::concat(R"({"weft": "save", "resources": {"Hoard": {)", "\n\"", field,
                                     keyed ? "\": {" : "\": [", parts, keyed ? "}" : "]", "}}}"));
    };
    for (const std::string_view field : {"list", "map"}) {
        expect_clean(weft::world_from_bytes(world, hoard(field, 10)));
        EXPECT_THAT(refusal_of(hoard(field, 4'000)), mentions("bad.save:2: Hoard.", "too large", "4000 elements"));
    }
}

TEST(BadInput, ASchemaWhoseValuesNeverEndIsRefused) {
    // A resource of the struct `a`, whose field `a` is an `a`.
    EXPECT_THAT(refusal_of(packed(varints({1, 1, 'a', 7, 0, 0, 1, 1, 1, 'a', 0, 0, 1, 4, 1, 1, 0}))),
                mentions("nest more than"));
    // One of the array `a`, which holds four billion of the empty struct `b`.
    EXPECT_THAT(
        refusal_of(packed(varints({2, 1, 'a', 8, UINT32_MAX, 0, 1, 1, 1, 'b', 7, 0, 0, 1, 0, 0, 1, 4, 1, 1, 0}))),
        mentions("more than data of this length may hold"));
}

IN_BOTH_FORMATS(Mutation);

TEST_P(Mutation, ASaveIsRefusedByNameOrGivesAWorldThatSavesAgain) {
    const bool binary = GetParam() == weft::SaveFormat::Binary;
    const Bytes file = saved(village::founded());
    const Bytes original = binary ? weft::unpack_file({"save"}, file, "").value().body : file;
    auto random = weft::Random::seeded(7);
    const auto below = [&](std::size_t limit) { return static_cast<std::size_t>(random.next() % limit); };
    int refused = 0;
    constexpr int trials = 1500;
    for (int trial = 0; trial < trials; ++trial) {
        Bytes mutant = original;
        for (std::size_t edits = 1 + below(3); edits > 0; --edits) {
            const std::size_t at = below(mutant.size());
            const std::size_t how = below(6);
            if (how == 0)
                mutant.erase(mutant.begin() + static_cast<std::ptrdiff_t>(at));
            else
                mutant[at] = how < 4 ? mutant[below(mutant.size())] : static_cast<std::byte>(below(256));
        }
        if (binary) mutant = packed(mutant);
        if (const auto text = weft::save_to_json({"mutant", mutant}); !text) {
            ASSERT_THAT(error_of(text), testing::StartsWith("mutant:")) << trial;
        }
        weft::World world;
        if (const auto loaded = weft::world_from_bytes(world, mutant, {.name = "mutant"}); !loaded) {
            ASSERT_THAT(error_of(loaded), testing::StartsWith("mutant:")) << trial;
            ASSERT_EQ(world.size(), 0U);
            ++refused;
            continue;
        }
        weft::World again;
        ASSERT_EQ(reload(world, again), "") << trial;
        ASSERT_EQ(again.hash(), world.hash()) << trial;
    }
    EXPECT_GT(refused, trials / 20);
    EXPECT_LT(refused, trials - trials / 20);
}

} // namespace
} // namespace saves
