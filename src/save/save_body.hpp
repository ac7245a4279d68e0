#pragma once

// A world's tables as bytes: the body of a binary save, and what a JSON save is written from.

#include <weft/ecs/detail/tables.hpp>
#include <weft/save/detail/stored_formats.hpp>
#include <weft/save/schema.hpp>

namespace weft::detail {

class TypeFinder;

/// Throws, naming the type, for what could not be loaded again.
[[nodiscard]] std::vector<std::byte> write_body(const World& world);

struct StoredTable {
    TableKind kind = TableKind::Entities;
    std::size_t rows = 0;
    std::vector<std::uint32_t> columns; ///< Places in the schema.
    std::vector<Entity> entities;
};

/// Reads a body from start to end. Bad data throws as `ByteReader` does.
class BodyReader {
public:
    explicit BodyReader(std::span<const std::byte> body);

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] std::uint32_t indices() const { return indices_; }

    /// The caller then reads each of its columns from `bytes()`.
    [[nodiscard]] std::optional<StoredTable> next_table();
    [[nodiscard]] ByteReader& bytes() { return bytes_; }

    // Complete once there is no next table. The names lie in the body.
    [[nodiscard]] std::span<const std::string_view> absent_resources() const { return absent_resources_; }
    [[nodiscard]] std::span<const std::string_view> systems() const { return systems_; }

private:
    void read_names(std::vector<std::string_view>& names, std::string_view what);
    [[nodiscard]] StoredTable read_table(std::uint64_t code);

    ByteReader bytes_;
    Schema schema_;
    std::uint32_t indices_ = 0;
    std::uint64_t tables_left_ = 0;
    std::vector<std::string_view> absent_resources_;
    std::vector<std::string_view> systems_;
};

/// Throws if a file that lists so few handles claims so many indices, each of which takes memory.
void check_indices(std::uint64_t indices, std::size_t listed, std::size_t line = 0);

/// A `WorldBuilder` for a file that may lie.
class LoadingWorld {
public:
    explicit LoadingWorld(std::uint32_t indices) : builder_(indices) {}

    /// Throws before it allocates, if the tables would pass their limit.
    std::vector<Value> add_rows(TableKind kind, std::span<const TypeInfo* const> types, std::size_t rows,
                                std::span<const Entity> entities = {});
    [[nodiscard]] World finish() && { return std::move(builder_).finish().value(); }

private:
    WorldBuilder builder_;
    std::size_t bytes_ = 0;
};

struct Loaded {
    World world;
    LoadReport report;
};

/// Has the world remember a resource that a save names as absent, unless the program no longer has it.
void remember_absent(World& world, TypeFinder& finder, std::string_view name);

// Both throw for bad data. `live` chooses among types that share a name.
[[nodiscard]] Loaded load_body(std::span<const std::byte> body, const World& live);
[[nodiscard]] Loaded load_json(std::span<const std::byte> file, const World& live);

[[nodiscard]] std::vector<std::byte> body_to_json(std::span<const std::byte> body);

inline constexpr std::string_view now_of_the_view = "it now belongs to the view";
inline constexpr std::string_view given_twice = "it is given twice";

} // namespace weft::detail
