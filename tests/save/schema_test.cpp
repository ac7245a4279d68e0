#include "formats.hpp"

#include <weft/core/codec.hpp>
#include <weft/save/schema.hpp>

namespace saves {
namespace {

using support::mentions;

struct Order {
    static constexpr const char* type_name = "Order";
    std::vector<std::int8_t> counts;
    std::string note;
};

struct BulkOrder {
    std::vector<int> counts;
};

Bytes two_orders() {
    weft::Schema schema;
    const std::uint32_t place = schema.add(weft::type_of<Order>());
    weft::ByteWriter writer;
    schema.write(writer);
    writer.write_varint(place);
    const std::array orders{Order{{1, -2}, "first"}, Order{{3}, "second"}};
    weft::encode(weft::value_of(orders[0]), writer, 2);
    return std::move(writer).take();
}

TEST(Schema, ValuesReadAsJsonOrIntoAnotherTypeByName) {
    const Bytes bytes = two_orders();
    weft::ByteReader reader(bytes);
    const weft::Schema schema = weft::Schema::read(reader);
    const std::uint32_t place = schema.read_place(reader);
    weft::SchemaReader values(schema);
    EXPECT_EQ(values.find(place), &weft::type_of<Order>());

    std::string json;
    values.append_json(place, reader, json);
    EXPECT_EQ(json, R"({"counts": [1, -2], "note": "first"})");
    BulkOrder bulk;
    values.read(place, reader, weft::value_of(bulk));
    EXPECT_THAT(bulk.counts, testing::ElementsAre(3));
    EXPECT_THAT(to_string(values.report()), mentions("BulkOrder.note: there is no such field"));
    EXPECT_EQ(reader.remaining(), 0U);
}

TEST(Schema, ContainersAreSpelledAlikeByEveryCompilerAndEachTypeIsListedOnce) {
    weft::Schema schema;
    const std::uint32_t place = schema.add(weft::type_of<Order>());
    EXPECT_EQ(schema.add(weft::type_of<Order>()), place);
    std::vector<std::string> names;
    for (const weft::StoredType& type : schema.types()) names.push_back(type.name);
    EXPECT_THAT(names, testing::ElementsAre("Order", "list<i8>", "i8", "string"));
}

TEST(Container, GivesBackTheBodyAndTheVersionThatWroteIt) {
    const Bytes body(100'000, std::byte{7});
    const Bytes file = weft::pack_file({"level", 2}, body).value();
    EXPECT_LT(file.size(), 200U);
    EXPECT_EQ(weft::packed_kind(file, "a").value(), "level");
    const weft::Unpacked unpacked = weft::unpack_file({"level", 3}, file, "a").value();
    EXPECT_EQ(unpacked.version, 2U);
    EXPECT_EQ(unpacked.body, body);
    EXPECT_THAT(support::error_from([] { static_cast<void>(weft::pack_file({"Much too long"}, {})); }),
                mentions("eight"));
}

} // namespace
} // namespace saves
