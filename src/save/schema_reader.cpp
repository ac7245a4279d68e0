#include <weft/save/schema.hpp>

#include "names.hpp"
#include "placer.hpp"
#include "unpack_value.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>

namespace weft {

struct SchemaReader::State {
    State(const Schema& stored, const World* world) : schema(stored), finder(world) {}

    const Schema& schema;
    detail::TypeFinder finder;
    detail::Losses losses;
    detail::Placer placer{losses};
    detail::JsonTree tree;
    std::map<std::pair<std::uint32_t, const TypeInfo*>, bool> unchanged;

    [[nodiscard]] std::uint32_t checked(std::uint32_t type) const {
        if (type >= schema.types().size())
            throw Error(concat("type ", type, " is used, but the schema has ", schema.types().size()));
        return type;
    }

    detail::JsonNode unpack(std::uint32_t type, ByteReader& reader) {
        return detail::unpack_value(schema, checked(type), reader, tree);
    }
};

SchemaReader::SchemaReader(const Schema& schema, const World* world) : state_(std::make_unique<State>(schema, world)) {
    for (const StoredType& type : schema.types())
        if (type.kind == TypeKind::Struct) state_->placer.set_version(type.name, type.version);
}

SchemaReader::SchemaReader(SchemaReader&& other) noexcept = default;
SchemaReader& SchemaReader::operator=(SchemaReader&& other) noexcept = default;
SchemaReader::~SchemaReader() = default;

const TypeInfo* SchemaReader::find(std::uint32_t type, std::size_t count) {
    const std::string& name = state_->schema.types()[state_->checked(type)].name;
    const Result<const TypeInfo*>& found = state_->finder.find(name);
    if (found) return *found;
    if (count > 0) state_->losses.add({.place = name, .cause = found.error().what(), .count = count});
    return nullptr;
}

void SchemaReader::read(std::uint32_t type, ByteReader& reader, Value first, std::size_t count) {
    const TypeInfo& wanted = first.type();
    detail::require_reflected(wanted, "load a value");
    const auto [unchanged, is_new] = state_->unchanged.try_emplace({state_->checked(type), &wanted});
    if (is_new) unchanged->second = detail::is_unchanged(state_->schema, type, wanted);
    if (unchanged->second) {
        decode(first, reader, count);
        return;
    }
    const std::size_t stride = wanted.tag ? 0 : wanted.size;
    for (std::size_t index = 0; index < count; ++index)
        state_->placer.place(state_->unpack(type, reader), {wanted, first.data() + index * stride});
}

void SchemaReader::skip(std::uint32_t type, ByteReader& reader, std::size_t count) {
    for (; count > 0; --count) state_->unpack(type, reader);
}

void SchemaReader::append_json(std::uint32_t type, ByteReader& reader, std::string& text) {
    detail::append_json(text, state_->unpack(type, reader));
}

LoadReport SchemaReader::report() const {
    return {.unplaced = state_->losses.entries()};
}

} // namespace weft
