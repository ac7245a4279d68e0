#include "stored_struct.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/authoring.hpp>
#include <weft/save/schema.hpp>

namespace weft::detail {
namespace {

bool same_values(ConstValue left, ConstValue right) {
    return compare_values(left, right, [](std::string_view, ConstValue, ConstValue) { return false; });
}

/// As a JSON save spells it.
JsonValue value_to_json(ConstValue value) {
    Schema schema;
    const std::uint32_t type = schema.add(value.type());
    ByteWriter writer;
    encode(value, writer);
    ByteReader reader(writer.bytes());
    std::string text;
    SchemaReader(schema).append_json(type, reader, text);
    const JsonTree tree = parse_json(std::as_bytes(std::span(text)));
    return JsonValue::from(tree.root());
}

ConstValue storable(ConstValue value) {
    const TypeInfo& type = value.type();
    if (!type.reflected) throw Error(concat(type.name, " cannot be kept as settings: ", type.why_not_reflected));
    if (type.kind != TypeKind::Struct || type.has_entities)
        throw Error(concat(type.name, " cannot be kept as settings: it must be a struct, with no Entity in it"));
    // Now, and not when a player first changes it.
    Schema().add(type);
    return value;
}

/// Leaves `target` as it was if any part does not fit.
void place_whole(const JsonValue& value, Value target) {
    OwnedValue copy{ConstValue(target)};
    const JsonTree tree = value.to_tree();
    try {
        place_authored(tree.root(), copy.get(), [](std::string_view) { return Entity(); });
    } catch (const Error& error) {
        // The type's name means nothing to a player.
        const std::string_view cause = error.what();
        const std::string type = concat(target.type().name, ": ");
        throw Error(std::string(cause.substr(cause.starts_with(type) ? type.size() : 0)));
    }
    target.assign(copy.get());
}

} // namespace

StoredStruct::StoredStruct(SettingsFile& file, Value live) : file_(&file), defaults_(storable(live)), last_(defaults_) {
    SettingPath place{"game"};
    read_fields(place, live);
    last_.get().assign(live);
}

void StoredStruct::read_fields(SettingPath& place, Value target) const {
    const JsonValue* object = file_->find(place);
    if (object == nullptr) return;
    if (target.type().kind != TypeKind::Struct || !object->is(JsonKind::Object)) {
        file_->read(place, [&](const JsonValue& value) { place_whole(value, target); });
        return;
    }
    std::vector<std::string> known;
    for (const Field& field : target.type().fields) {
        std::string_view name = field.name;
        known.emplace_back(name);
        for (const std::string_view former : field.former_names) {
            known.emplace_back(former);
            if (object->find(name) == nullptr && target.type().find_field(former) == nullptr) name = former;
        }
        place.emplace_back(name);
        read_fields(place, target.field(field));
        place.pop_back();
    }
    file_->check_keys(place, known);
}

void StoredStruct::write_fields(SettingPath& place, ConstValue now, ConstValue before, ConstValue defaults) {
    if (now.type().kind != TypeKind::Struct) {
        const auto keys = std::span(place).subspan(1);
        file_->put(place, same_values(now, defaults) ? std::nullopt : std::optional(*spelled_.find_path(keys)));
        return;
    }
    // A struct that was written as a list, or is not there, is written afresh.
    if (const JsonValue* object = file_->find(place); object == nullptr || !object->is(JsonKind::Object)) {
        file_->put(place, std::nullopt);
        before = defaults;
    }
    for (const Field& field : now.type().fields) {
        if (same_values(now.field(field), before.field(field))) continue;
        place.emplace_back();
        for (const std::string_view former : field.former_names) {
            place.back() = former;
            if (now.type().find_field(former) == nullptr) file_->put(place, std::nullopt);
        }
        place.back() = field.name;
        write_fields(place, now.field(field), before.field(field), defaults.field(field));
        place.pop_back();
    }
}

void StoredStruct::notice_changes(ConstValue live) {
    if (same_values(live, last_.get())) return;
    spelled_ = value_to_json(live);
    SettingPath place{"game"};
    write_fields(place, live, last_.get(), defaults_.get());
    last_.get().assign(live);
}

void StoredStruct::reset(Value live) {
    live.assign(defaults_.get());
    notice_changes(live);
}

} // namespace weft::detail
