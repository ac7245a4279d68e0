#include <weft/sim/edit.hpp>

#include "field_ref.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/detail/type_record.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/time.hpp>

namespace weft {
namespace {

constexpr std::size_t longest_edit_text = 200;

/// Which types a world has met depends on futures that were rewound, and a replay has none of those.
const TypeInfo* type_to_add(const World& world, std::string_view name) {
    if (const TypeInfo* met = find_type(world, name)) return met;
    for (const TypeInfo* type : known_types())
        if (type->name == name) return type;
    return nullptr;
}

Result<OwnedValue> decoded_over(ConstValue present, const Edit& edit) {
    if (present.type().name != edit.value_type)
        return Error(concat("it is a ", present.type().name, ", and the edit has a ", edit.value_type));
    if (!present.type().reflected) return Error(concat("it is not reflected: ", present.type().why_not_reflected));
    try {
        // From a copy, so that the fields which are left out of saves keep their values.
        OwnedValue value(present);
        ByteReader reader(edit.value);
        decode(value.get(), reader);
        if (reader.remaining() > 0) reader.fail("there are bytes after its end");
        return value;
    } catch (const std::exception& error) {
        return Error(concat("its value is damaged: ", error.what()));
    }
}

/// For a type with a check, tries the edit on a copy.
Result<> check_outcome(ConstValue whole, const FieldRef& field, ConstValue part) {
    const auto check = detail::record_of(whole.type()).check;
    if (check == nullptr) return {};
    OwnedValue trial(whole);
    find_part(trial.get(), field.path)->assign(part);
    try {
        check(trial.get().data());
        return {};
    } catch (const Error& error) {
        return error;
    }
}

Result<> set_part(World& world, const Edit& edit) {
    const FieldRef& field = edit.field;
    const std::optional<ConstValue> whole = detail::read_whole(world, field);
    if (!whole) return Error(field.entity ? "the entity has no such component" : "there is no such resource");
    const std::optional<ConstValue> part = find_part(*whole, field.path);
    if (!part) return Error("there is no such field");
    const Result<OwnedValue> value = decoded_over(*part, edit);
    if (!value) return value.error();
    if (Result<> checked = check_outcome(*whole, field, value->get()); !checked) return checked;

    const TypeInfo& type = whole->type();
    const Value target = field.entity ? *write_component(world, field.entity, type) : *write_resource(world, type);
    find_part(target, field.path)->assign(value->get());
    // Replacing it by itself is what tells the observers.
    const ConstValue changed = target;
    if (field.entity && (type.reflected || type.trivial)) add_values(world, field.entity, {&changed, 1});
    return {};
}

Result<> add_default(World& world, const FieldRef& field) {
    const TypeInfo* type = type_to_add(world, field.type);
    if (type == nullptr) return Error("the program has no such type");
    if (!type->reflected) return Error(concat("it is not reflected: ", type->why_not_reflected));
    if (read_component(world, field.entity, *type)) return Error("the entity has one already");
    const OwnedValue fresh(*type);
    const ConstValue value = fresh.get();
    add_values(world, field.entity, {&value, 1});
    return {};
}

Result<> make_edit(World& world, const Edit& edit) {
    const FieldRef& field = edit.field;
    if (const std::string_view why = why_not_editable(field.type); !why.empty()) return Error(std::string(why));
    if ((field.entity || edit.kind != EditKind::Set) && !world.alive(field.entity))
        return Error("the entity is not alive");

    switch (edit.kind) {
    case EditKind::Set: return set_part(world, edit);
    case EditKind::Add: return add_default(world, field);
    case EditKind::Remove: {
        const std::optional<ConstValue> whole = detail::read_whole(world, field);
        if (!whole) return Error("the entity has no such component");
        remove_component(world, field.entity, whole->type());
        return {};
    }
    case EditKind::Destroy: world.destroy(field.entity); return {};
    }
    return Error("there is no such kind of edit");
}

} // namespace

Edit Edit::set(FieldRef field, ConstValue value) {
    ByteWriter writer;
    encode(value, writer);
    std::string text = to_string(value);
    if (text.size() > longest_edit_text) text = "(too long to show)";
    std::string type(value.type().name);
    return {EditKind::Set, std::move(field), std::move(type), std::move(writer).take(), std::move(text)};
}

Edit Edit::add(Entity entity, const TypeInfo& component) {
    return {EditKind::Add, {entity, std::string(component.name)}};
}

Edit Edit::remove(Entity entity, const TypeInfo& component) {
    return {EditKind::Remove, {entity, std::string(component.name)}};
}

Edit Edit::destroy(Entity entity) {
    return {EditKind::Destroy, {entity}};
}

std::string_view why_not_editable(std::string_view type) {
    if (type == Parent::type_name || type == Children::type_name) return "it changes only through set_parent";
    if (type == Time::type_name || type == Input::type_name) return "the simulation sets it in every tick";
    return {};
}

Result<> apply_edit(World& world, const Edit& edit) {
    const Result<> made = make_edit(world, edit);
    return made ? made : Error(concat("cannot edit ", edit.field, ": ", made.error().what()));
}

} // namespace weft
