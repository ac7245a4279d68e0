#include "support/errors.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/value.hpp>
#include <weft/core/vec.hpp>

#include <any>
#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <variant>

namespace reflected {
namespace {

using support::error_from, support::mentions, testing::ElementsAre, testing::IsEmpty;
using weft::Describe, weft::type_of, weft::TypeKind;

/// Each as `name:type`.
template <class T>
std::vector<std::string> fields_of() {
    std::vector<std::string> fields;
    for (const weft::Field& field : type_of<T>().fields)
        fields.push_back(std::string(field.name).append(":").append(field.type->name));
    return fields;
}

template <class T>
std::string why_not() {
    return std::string(type_of<T>().reflected ? "(it is reflected)" : type_of<T>().why_not_reflected);
}

struct Stats {
    bool alive = true;
    std::int16_t level = 0;
    char initial = 0;
    unsigned long long experience = 0;
    double speed = 0;
};
struct Hero {
    std::string name;
    Stats stats;
    weft::Vec2 probed;
};

TEST(Reflection, FindsNamesTypesAndOffsetsThroughNestedStructs) {
    EXPECT_THAT(fields_of<Stats>(),
                ElementsAre("alive:bool", "level:i16", "initial:u8", "experience:u64", "speed:f64"));
    EXPECT_THAT(fields_of<Hero>(), ElementsAre("name:string", "stats:reflected::Stats", "probed:weft::Vec2"));
    EXPECT_EQ(type_of<Stats>().find_field("speed")->offset, offsetof(Stats, speed));
    EXPECT_EQ(type_of<Stats>().find_field("sped"), nullptr);
    EXPECT_TRUE(type_of<Hero>().reflected && !type_of<Hero>().trivial && type_of<Stats>().trivial);
    EXPECT_EQ(&type_of<const Hero>(), &type_of<Hero>());
    EXPECT_THAT(weft::known_types(), testing::Contains(&type_of<Hero>()));
}

struct Grid {
    int cells[3][100];
    std::string rows[2];
    std::array<float, 4> corners;
    bool last;
};

TEST(Reflection, CountsAnArrayAsOneField) {
    const std::span<const weft::Field> fields = type_of<Grid>().fields;
    ASSERT_EQ(fields.size(), 4U);
    EXPECT_EQ(fields[0].type->length, 3U);
    EXPECT_EQ(fields[0].type->elements[0]->length, 100U);
    EXPECT_EQ(fields[1].type->elements[0], &type_of<std::string>());
    EXPECT_EQ(fields[2].type->kind, TypeKind::Array);
    EXPECT_EQ(fields[3].name, "last");
}

struct Required {
    Required(int /*number*/) {}
};
struct Mixed {
    std::string names[2];
    Required required{1};
    int counts[3];
};

TEST(Reflection, CountsArraysBesideAFieldWithNoDefault) {
    EXPECT_EQ(type_of<Mixed>().fields.size(), 3U);
}

struct Lens {
    float view = 0;
    bool reflect = false;
    weft::Storage storage = weft::Storage::Sparse;
    static const char* type_name() { return "lens"; }
};
struct Switches {
    bool view = true;
};

TEST(Reflection, TakesOnlyStaticMembersForSettings) {
    EXPECT_EQ(type_of<Lens>().fields.size(), 3U);
    EXPECT_EQ(type_of<Lens>().name, "reflected::Lens");
    EXPECT_EQ(type_of<Lens>().storage, weft::Storage::Table);
    EXPECT_FALSE(type_of<Lens>().view || type_of<Switches>().view);
}

enum class Mood : std::int8_t { Sad = -1, Calm, Angry = 5, Wild = 127 };
enum Legacy { First, Second };

TEST(Reflection, NamesEnumerators) {
    std::vector<std::pair<std::string_view, std::int64_t>> named;
    for (const auto [name, value] : type_of<Mood>().enumerators) named.emplace_back(name, value);
    EXPECT_THAT(named, ElementsAre(std::pair("Calm", 0), std::pair("Angry", 5), std::pair("Wild", 127)));
    EXPECT_TRUE(type_of<Mood>().is_signed);
    EXPECT_EQ(type_of<Legacy>().kind, TypeKind::Enum);
}

struct Holdings {
    std::vector<Stats> list;
    std::deque<int> queue;
    std::optional<Stats> maybe;
    std::variant<std::monostate, int> either;
    std::map<std::string, int> table;
    std::set<int> members;
    std::pair<int, float> both;
    std::vector<bool> bits;
};

TEST(Reflection, KnowsTheStandardContainers) {
    std::vector<TypeKind> kinds;
    for (const weft::Field& field : type_of<Holdings>().fields) kinds.push_back(field.type->kind);
    EXPECT_THAT(kinds, ElementsAre(TypeKind::List, TypeKind::List, TypeKind::Optional, TypeKind::Variant, TypeKind::Map,
                                   TypeKind::Map, TypeKind::Struct, TypeKind::Text));
    EXPECT_TRUE(type_of<Holdings>().reflected);
}

struct Tree {
    int value = 0;
    std::vector<Tree> branches;
};

TEST(Reflection, FollowsATypeThatHoldsItself) {
    EXPECT_TRUE(type_of<Tree>().reflected);
    EXPECT_EQ(type_of<Tree>().fields[1].type->elements[0], &type_of<Tree>());
}

#define EIGHT(row) row##0, row##1, row##2, row##3, row##4, row##5, row##6, row##7
struct Widest {
    int EIGHT(a), EIGHT(b), EIGHT(c), EIGHT(d), EIGHT(e), EIGHT(f), EIGHT(g), EIGHT(h);
};
struct TooWide {
    int EIGHT(a), EIGHT(b), EIGHT(c), EIGHT(d), EIGHT(e), EIGHT(f), EIGHT(g), EIGHT(h), more;
};
#undef EIGHT

TEST(Reflection, TakesUpTo64Fields) {
    ASSERT_EQ(type_of<Widest>().fields.size(), 64U);
    EXPECT_EQ(type_of<Widest>().fields[63].name, "h7");
    EXPECT_THAT(why_not<TooWide>(), mentions("64"));
}

struct Flags {
    unsigned low : 3;
};
struct Boss : Stats {
    int phase = 0;
};
struct Pointing {
    const Hero* target = nullptr;
};
struct Squad {
    std::vector<Pointing> members;
};
struct Owner {
    std::vector<std::unique_ptr<int>> owned;
};
struct Lookup {
    std::unordered_map<int, int> table;
};
struct Anything {
    std::any held;
};
struct Referring {
    int& target;
};
struct Overlaid {
    union Number {
        int whole;
        float real;
    } number;
};

TEST(Reflection, SaysWhyATypeIsBeyondIt) {
    EXPECT_THAT(why_not<Flags>(), mentions("bit-field"));
    EXPECT_THAT(why_not<Boss>(), mentions("base class"));
    EXPECT_THAT(why_not<Squad>(), mentions("'members.target'", "pointer"));
    EXPECT_THAT(why_not<Owner>(), mentions("'owned'", "unique_ptr"));
    EXPECT_THAT(why_not<Lookup>(), mentions("'table'", "std::map"));
    EXPECT_THAT(why_not<Anything>(), mentions("'held'"));
    EXPECT_THAT(why_not<Referring>(), mentions("default constructor"));
    EXPECT_THAT(why_not<Overlaid>(), mentions("'number'", "union"));
    EXPECT_THAT(why_not<std::list<int>>(), mentions("not a plain struct"));
}

struct Heading : weft::Vec2 {};

TEST(Reflection, AStructThatOnlyRenamesItsBaseHasItsFields) {
    EXPECT_THAT(fields_of<Heading>(), ElementsAre("x:f32", "y:f32"));
    EXPECT_EQ(type_of<Heading>().name, "reflected::Heading");
}

class Purse {
public:
    static void describe(Describe<Purse>& type) { type.field("coins", &Purse::coins_).renamed("gold", "coins"); }

private:
    int coins_ = 0;
};
struct Cached {
    int size = 0;
    std::unique_ptr<int> cache;
};
[[maybe_unused]] void describe(Describe<Cached>& type) {
    type.skip("cache").formerly("Old").migrate(3, [](Cached&, const weft::StoredValue&) {});
}
struct Voice {
    int* channel = nullptr;
    static void describe(Describe<Voice>& type) { type.opt_out(); }
};
struct Elite : Stats {
    int rank = 0;
    static void describe(Describe<Elite>& type) { type.field("level", &Elite::level).field("rank", &Elite::rank); }
};

TEST(DescribeHooks, ListSkipAndRenameFields) {
    EXPECT_THAT(fields_of<Purse>(), ElementsAre("coins:i32"));
    EXPECT_THAT(type_of<Purse>().fields[0].former_names, ElementsAre("gold"));
    EXPECT_THAT(fields_of<Cached>(), ElementsAre("size:i32"));
    EXPECT_THAT(type_of<Cached>().former_names, ElementsAre("Old"));
    EXPECT_EQ(type_of<Cached>().version, 3U);
    EXPECT_THAT(fields_of<Voice>(), IsEmpty());
    EXPECT_THAT(fields_of<Elite>(), ElementsAre("level:i16", "rank:i32"));
    for (const weft::TypeInfo* type : {&type_of<Purse>(), &type_of<Cached>(), &type_of<Voice>(), &type_of<Elite>()})
        EXPECT_TRUE(type->reflected) << type->name;
}

struct Unlisted : Stats {
    int rank = 0;
    static void describe(Describe<Unlisted>& type) { type.formerly("Listed"); }
};

TEST(DescribeHooks, ThatListNoFieldOfAClassLeaveItUnreflected) {
    EXPECT_THAT(why_not<Unlisted>(), mentions("base class"));
}

struct Misspelt {
    int size = 0;
    static void describe(Describe<Misspelt>& type) { type.skip("sise"); }
};
struct HoldsMisspelt {
    Misspelt inner;
};
struct Repeated {
    int size = 0;
    static void describe(Describe<Repeated>& type) { type.field("size", &Repeated::size); }
};

TEST(DescribeHooks, ThatAreWrongThrowEachTime) {
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT(error_from([] { (void)type_of<HoldsMisspelt>(); }), mentions("Misspelt", "'sise'"));
    EXPECT_THAT(error_from([] { (void)type_of<Repeated>(); }), mentions("two fields named 'size'"));
}

template <class T>
struct Boxed {
    T inside;
};
struct Pinned {
    static constexpr const char* type_name = "game::Pinned";
    struct Nested {};
};
struct NamesAType {
    std::string type_name;
};

TEST(TypeNames, AreTheSameUnderEveryCompiler) {
    struct Local {};
    const auto in_lambda = [] {
        struct Deeper {};
        return type_of<Deeper>().name;
    };
    EXPECT_EQ(type_of<Local>().name, "Local");
    EXPECT_EQ(in_lambda(), "Deeper");
    EXPECT_EQ(type_of<Pinned::Nested>().name, "reflected::Pinned::Nested");
    EXPECT_EQ(type_of<Boxed<Boxed<Stats>>>().name, "reflected::Boxed<reflected::Boxed<reflected::Stats>>");
    EXPECT_EQ(type_of<NamesAType>().name, "reflected::NamesAType");
    EXPECT_TRUE(type_of<Stats>().portable_name);
    EXPECT_FALSE(type_of<Boxed<int>>().portable_name);
}

TEST(TypeNames, GiveTheIdAndCanBePinned) {
    EXPECT_EQ(type_of<Stats>().id, weft::TypeId{weft::hash_text("reflected::Stats")});
    EXPECT_EQ(type_of<Pinned>().name, "game::Pinned");
    EXPECT_EQ(static_cast<std::uint64_t>(type_of<Pinned>().id), 0x90439ad24e7d4110U);
}

} // namespace
} // namespace reflected
