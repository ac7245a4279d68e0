#include "support/errors.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/define_type.hpp>
#include <weft/core/random.hpp>
#include <weft/core/shared.hpp>

#include <array>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <variant>

namespace values {
namespace {

using support::error_from, support::mentions, testing::ElementsAre;
using weft::ConstValue, weft::OwnedValue, weft::Value, weft::value_of;
using Bytes = std::vector<std::byte>;

enum class Rarity : std::uint8_t { Common, Rare };

struct Item {
    std::int16_t count = 0;
    Rarity rarity = Rarity::Common;
    bool worn = false;
    double weight = 0;
    bool operator==(const Item&) const = default;
};

struct Bag {
    std::string owner;
    std::vector<Item> items;
    std::deque<float> trail;
    std::optional<Item> held;
    std::variant<int, std::string> key;
    std::map<std::string, std::vector<int>> pockets;
    std::set<int> seen;
    std::array<std::string, 2> notes;
    std::vector<bool> flags;
    std::vector<Bag> inner;
    bool operator==(const Bag&) const = default;
};

Bag full_bag() {
    return {"Ada",         {{2, Rarity::Rare, true, 1.5}, {-3}},
            {1, 2},        Item{7},
            "brass",       {{"left", {4, 5}}, {"right", {}}},
            {9, 8},        {"a", "b"},
            {true, false}, {Bag{"Bo"}}};
}

template <class T>
Bytes encoded(const T& value) {
    weft::ByteWriter writer;
    weft::encode(value_of(value), writer);
    return std::move(writer).take();
}

template <class T>
T decoded(std::span<const std::byte> bytes, T into = {}) {
    weft::ByteReader reader(bytes);
    weft::decode(value_of(into), reader);
    return into;
}

template <class... Numbers>
Bytes bytes_of(Numbers... numbers) {
    return {static_cast<std::byte>(numbers)...};
}

template <class T>
weft::Hash hash_of(const T& value) {
    return weft::hash_value(value_of(value));
}

TEST(Codec, WritesTheDocumentedBytes) {
    EXPECT_EQ(encoded(Item{0x102, Rarity::Rare, true, 2}), bytes_of(2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0x40));
    EXPECT_EQ(encoded(std::map<std::string, std::optional<char>>{{"a", 'x'}, {"b", {}}}),
              bytes_of(2, 1, 'a', 1, 'x', 1, 'b', 0));
    EXPECT_EQ(encoded(std::variant<int, bool>(true)), bytes_of(1, 1));
    EXPECT_THAT(std::span<const std::byte>(encoded(std::string(300, 'x'))).first(2),
                ElementsAre(std::byte{0xac}, std::byte{2}));
}

TEST(Codec, RoundTripsOverWhateverWasThere) {
    EXPECT_EQ(decoded<Bag>(encoded(full_bag())), full_bag());
    EXPECT_EQ(decoded(encoded(Bag{}), full_bag()), Bag{});
}

TEST(Codec, RefusesEveryTruncation) {
    const Bytes whole = encoded(full_bag());
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_THAT(error_from([&] { decoded<Bag>(std::span(whole).first(size)); }), mentions("byte ", "ends early"));
}

TEST(Codec, RefusesImpossibleValuesBeforeAllocating) {
    const Bytes huge = bytes_of(0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f);
    EXPECT_THAT(error_from([&] { decoded<std::vector<Item>>(huge); }), mentions("more than data of this length"));
    EXPECT_THAT(error_from([&] { decoded<std::set<int>>(huge); }), mentions("more than data of this length"));
    EXPECT_THAT(error_from([&] { decoded<std::string>(huge); }), mentions("ends early"));
    EXPECT_THAT(error_from([] { decoded<std::string>(Bytes(11, std::byte{0xff})); }), mentions("64 bits"));
    EXPECT_THAT(error_from([] { decoded<bool>(bytes_of(2)); }), mentions("a bool is 2"));
    EXPECT_THAT(error_from([] { decoded<std::optional<int>>(bytes_of(2)); }), mentions("holds 2 values"));
    EXPECT_THAT(error_from([] { decoded<std::variant<int, bool>>(bytes_of(2)); }), mentions("no alternative 2"));
}

struct Nest {
    std::vector<Nest> inner;
};

TEST(Codec, RefusesEndlessNesting) {
    EXPECT_THAT(error_from([] { decoded<Nest>(Bytes(100'000, std::byte{1})); }), mentions("more than 256 deep"));
}

TEST(Codec, DamagedBytesAreRefusedOrGiveAValueThatRoundTrips) {
    weft::Random random = weft::Random::seeded(1);
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        Bytes damaged = encoded(full_bag());
        const auto noise = static_cast<std::byte>(random.below(256));
        random.pick(damaged) = noise;
        try {
            const Bytes settled = encoded(decoded<Bag>(damaged));
            EXPECT_EQ(encoded(decoded<Bag>(settled)), settled);
        } catch (const weft::Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
    EXPECT_LT(refused, 450);
}

TEST(ValueHashes, IgnorePadding) {
    const auto hash_over = [](int filler) {
        std::array<Item, 2> items;
        std::memset(static_cast<void*>(&items), filler, sizeof items);
        for (Item& item : items) {
            item.count = 1;
            item.rarity = Rarity::Rare;
            item.worn = true;
            item.weight = 2;
        }
        return weft::hash_value(value_of(items[0]), 2);
    };
    EXPECT_EQ(hash_over(0), hash_over(0xee));
}

TEST(ValueHashes, TakeAllNansAsOneAndNothingElse) {
    const auto quiet = std::bit_cast<float>(0x7fc00000U);
    const auto odd = std::bit_cast<float>(0xff800001U);
    EXPECT_EQ(hash_of(quiet), hash_of(odd));
    EXPECT_EQ(hash_of(std::vector{1.0F, quiet}), hash_of(std::vector{1.0F, odd}));
    EXPECT_EQ(hash_of(std::numeric_limits<double>::quiet_NaN()), hash_of(std::bit_cast<double>(0xfff0000000000001U)));
    EXPECT_EQ(hash_of(Item{.weight = quiet}), hash_of(Item{.weight = -quiet}));
    EXPECT_NE(hash_of(quiet), hash_of(std::numeric_limits<float>::infinity()));
    EXPECT_NE(hash_of(0.0F), hash_of(-0.0F));
    EXPECT_NE(hash_of(std::pair(1.0F, 0x7fc00000)), hash_of(std::pair(1.0F, 0x7fc00001)));
    EXPECT_EQ(std::bit_cast<std::uint32_t>(decoded<float>(encoded(-quiet))), 0xffc00000U);
}

TEST(ValueHashes, FindANanAnywhereInALongColumn) {
    for (std::size_t at = 0; at < 259; ++at) {
        const auto hash_with = [&](std::uint32_t bits) {
            std::vector<float> column(259, 1);
            column[at] = std::bit_cast<float>(bits);
            return weft::hash_value(value_of(column[0]), column.size());
        };
        ASSERT_EQ(hash_with(0x7fc00000U), hash_with(0xff800001U)) << at;
        ASSERT_NE(hash_with(0x7fc00000U), hash_with(0x7f800000U)) << at;
    }
}

TEST(ValueHashes, TellWhereOneListEndsAndTheNextBegins) {
    using Texts = std::array<std::string, 2>;
    EXPECT_NE(hash_of(Texts{"ab", "c"}), hash_of(Texts{"a", "bc"}));
}

TEST(Values, ReadAndWriteFieldsByName) {
    Bag bag = full_bag();
    const Value value = value_of(bag);
    EXPECT_EQ(value.field("items").element(1).field("count").as_int(), -3);
    value.field("items").element(0).field("weight").set_float(4);
    value.field("held").resize(0);
    value.field("key").set_alternative(0).set_int(12);
    std::string pocket = "back";
    value.field("pockets").insert(value_of(pocket)).resize(3);
    EXPECT_EQ(bag.items[0].weight, 4);
    EXPECT_FALSE(bag.held);
    EXPECT_EQ(std::get<int>(bag.key), 12);
    EXPECT_EQ(bag.pockets.at("back").size(), 3U);
}

TEST(Values, RefuseWhatTheirTypeLacks) {
    const Bag bag = full_bag();
    const ConstValue value = value_of(bag);
    EXPECT_THAT(error_from([&] { (void)value.field("ownr"); }), mentions("values::Bag has no field 'ownr'"));
    EXPECT_THAT(error_from([&] { (void)value.field("owner").as_int(); }), mentions("string", "an integer"));
    EXPECT_THAT(error_from([&] { (void)value.field("items").element(2); }), mentions("no element 2"));
    EXPECT_THAT(error_from([&] { (void)value.as<Item>(); }), mentions("values::Bag", "values::Item"));
}

TEST(Values, AreCopiedDeeply) {
    Bag bag = full_bag();
    const OwnedValue copy(value_of(bag));
    value_of(bag).assign(OwnedValue(weft::type_of<Bag>()).get());
    EXPECT_EQ(bag, Bag{});
    EXPECT_EQ(copy.get().as<Bag>(), full_bag());
}

TEST(Values, PrintForPeople) {
    const Item item{2, Rarity::Rare, true, 1.5};
    const std::map<std::string, std::optional<int>> table{{"a", 1}, {"b", {}}};
    const std::vector<int> many(20);
    EXPECT_EQ(to_string(value_of(item)), "{count: 2, rarity: Rare, worn: true, weight: 1.5}");
    EXPECT_EQ(to_string(value_of(table)), R"({"a": 1, "b": none})");
    EXPECT_THAT(to_string(value_of(many)), testing::EndsWith("0, and 4 more]"));
}

TEST(Values, AreComparedDownToTheInnermostDifference) {
    const Bag before = full_bag();
    Bag after = before;
    std::vector<std::string> paths;
    std::size_t wanted = 99;
    const auto compare = [&] {
        paths.clear();
        return weft::compare_values(value_of(before), value_of(after),
                                    [&](std::string_view path, ConstValue, ConstValue) {
                                        paths.emplace_back(path);
                                        return paths.size() < wanted;
                                    });
    };
    EXPECT_TRUE(compare());
    after.items[1].count = 0;
    after.trail.pop_back();
    after.key = 1;
    after.pockets["left"][1] = 0;
    after.seen = {1, 2};
    after.inner[0].owner = "Cy";
    EXPECT_FALSE(compare());
    EXPECT_THAT(paths,
                ElementsAre("items[1].count", "trail", "key", R"(pockets["left"][1])", "seen", "inner[0].owner"));
    wanted = 1;
    EXPECT_FALSE(compare());
    EXPECT_EQ(paths.size(), 1U);
}

TEST(Shared, CopiesOnlyWhenWrittenWhileShared) {
    weft::Shared<std::vector<int>> first = std::vector{1, 2};
    const std::vector<int>* alone = &*first;
    EXPECT_EQ(&first.write(), alone);
    const weft::Shared<std::vector<int>> second = first;
    EXPECT_TRUE(first.shares_with(second));
    first.write()[0] = 5;
    EXPECT_THAT(*first, ElementsAre(5, 2));
    EXPECT_EQ(&*second, alone);
    EXPECT_THAT(*second, ElementsAre(1, 2));
}

TEST(Shared, HashesAndEncodesItsContents) {
    using Numbers = weft::Shared<std::vector<int>>;
    Numbers numbers;
    const weft::Hash empty = hash_of(numbers);
    EXPECT_EQ(empty, hash_of(Numbers(std::vector<int>())));
    numbers.write().push_back(1);
    const weft::Hash one = hash_of(numbers);
    EXPECT_NE(one, empty);
    numbers.write().push_back(2);
    EXPECT_NE(hash_of(numbers), one);
    EXPECT_THAT(*decoded(encoded(Numbers(std::vector{3})), numbers), ElementsAre(3));
    EXPECT_THAT(*numbers, ElementsAre(1, 2));
    EXPECT_TRUE(Numbers()->empty());
}

TEST(DefinedTypes, HaveTheirFieldsAndInitialValues) {
    const std::vector<weft::FieldDefinition> fields{{"lit", OwnedValue(weft::type_of<bool>())},
                                                    {"bag", OwnedValue(value_of(full_bag()))}};
    const weft::TypeInfo& torch = weft::define_type("Torch", fields);
    EXPECT_EQ(&weft::define_type("Torch", fields), &torch);
    EXPECT_NE(&weft::define_type("Torch", {fields[0]}), &torch);
    EXPECT_EQ(torch.fields[1].offset % alignof(Bag), 0U);
    const OwnedValue made(torch);
    EXPECT_EQ(OwnedValue(made).get().field("bag").as<Bag>(), full_bag());
    EXPECT_TRUE(weft::define_type("Lit", {}).tag);
}

TEST(DefinedTypes, RefuseBadDefinitions) {
    const OwnedValue number(weft::type_of<int>());
    EXPECT_THAT(error_from([] { (void)weft::define_type("", {}); }), mentions("needs a name"));
    EXPECT_THAT(error_from([&] { (void)weft::define_type("Bad", {{"", number}}); }), mentions("Bad", "no name"));
    EXPECT_THAT(error_from([&] { (void)weft::define_type("Bad", {{"a", number}, {"a", number}}); }), mentions("'a'"));
    EXPECT_THAT(error_from([] { (void)weft::define_type("Bad", {{"at", OwnedValue(weft::type_of<int*>())}}); }),
                mentions("Bad.at", "not reflected"));
}

} // namespace
} // namespace values
