#pragma once

// What lets a file outlive its types: a description of them, stored beside the bytes that `weft::encode` wrote.
// Bad data throws as `ByteReader` does, for the reader of a format to catch and return with the file's name.

#include <weft/core/bytes.hpp>
#include <weft/core/value.hpp>
#include <weft/save/report.hpp>

#include <map>
#include <memory>

namespace weft {

class World;

inline constexpr std::size_t max_schema_types = 65'536;
/// The fields, enumerators or alternatives of one type.
inline constexpr std::size_t max_schema_parts = 4'096;
inline constexpr std::size_t max_schema_name = 1'024;

/// A type as it was when a file was written. It refers to others by their place in its schema.
struct StoredType {
    struct Field {
        std::string name;
        std::uint32_t type = 0;
    };
    struct Enumerator {
        std::string name;
        std::int64_t value = 0;
    };

    std::string name; ///< Containers are spelled alike by every compiler: `list<i32>`.
    TypeKind kind = TypeKind::Struct;
    std::size_t size = 0; ///< The bytes of a number or an enum, or the elements of an array.
    bool is_signed = false;
    std::uint32_t version = 1;
    std::vector<Field> fields; ///< Of a struct, or the alternatives of a variant.
    std::vector<Enumerator> enumerators;
    std::vector<std::uint32_t> elements; ///< A container's element, or a map's key and value.
};

/// A set of types, described fully enough to read their values without the code that defined them.
class Schema {
public:
    /// The type's place, after adding it and its parts if they are new. Places never change.
    /// Throws, naming the type, if it is not reflected, has no portable name, or passes a limit above.
    std::uint32_t add(const TypeInfo& type);

    [[nodiscard]] std::span<const StoredType> types() const { return types_; }

    void write(ByteWriter& writer) const;
    [[nodiscard]] static Schema read(ByteReader& reader);

    /// Reads a place that was written as a varint, and checks that the schema has it.
    [[nodiscard]] std::uint32_t read_place(ByteReader& reader) const;

private:
    std::uint32_t add_part(const TypeInfo& type);

    std::vector<StoredType> types_;
    std::map<const TypeInfo*, std::uint32_t> places_;
};

/// Reads values that were encoded under a schema, which must outlive it. `type` is always a place in that schema.
class SchemaReader {
public:
    /// Where two of the program's types share a name, the one that `world` has met is meant.
    explicit SchemaReader(const Schema& schema, const World* world = nullptr);
    SchemaReader(SchemaReader&& other) noexcept;
    SchemaReader& operator=(SchemaReader&& other) noexcept;
    ~SchemaReader();

    /// Today's type of that name or former name. If there is none or several, it is null, and `count` values of it
    /// are reported as unplaced.
    [[nodiscard]] const TypeInfo* find(std::uint32_t type, std::size_t count = 1);

    /// Fills `count` default values that lie side by side from `first`: by name, and with migrations. It is as fast as
    /// `decode` for a type that has not changed. Throws if the stored type has a newer version than today's.
    void read(std::uint32_t type, ByteReader& reader, Value first, std::size_t count = 1);
    void skip(std::uint32_t type, ByteReader& reader, std::size_t count = 1);
    /// Appends one value as a line of JSON, as a JSON save spells it. It needs none of the game's code.
    void append_json(std::uint32_t type, ByteReader& reader, std::string& text);

    /// What could not be placed so far.
    [[nodiscard]] LoadReport report() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Appends `text` in quotes and with escapes, or as `{"hex": "..."}` if it is not UTF-8.
void append_json_text(std::string& json, std::string_view text);

} // namespace weft
