#include <weft/core/value.hpp>

#include <weft/core/detail/type_record.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

using detail::object_at;

const detail::Accessors& accessors_of(const TypeInfo& type) {
    return detail::record_of(type).accessors;
}

void require_kind(const TypeInfo& type, std::initializer_list<TypeKind> kinds, std::string_view wanted) {
    if (std::ranges::find(kinds, type.kind) == kinds.end())
        throw Error(concat("a value of type ", type.name, " was used as ", wanted));
}

void require_integer(const TypeInfo& type) {
    require_kind(type, {TypeKind::Int, TypeKind::UInt, TypeKind::Enum, TypeKind::Entity}, "an integer");
}

Value writable(ConstValue value) {
    return {value.type(), const_cast<std::byte*>(value.data())};
}

void remap_entries(Value map, FunctionRef<std::uint64_t(std::uint64_t)> remap) {
    if (!map.type().elements[0]->has_entities) {
        map.each_entry([&](ConstValue /*key*/, ConstValue value) { remap_entities(writable(value), remap); });
        return;
    }
    // New keys sort differently, so the map is filled afresh.
    const OwnedValue before(map);
    map.resize(0);
    before.get().each_entry([&](ConstValue key, ConstValue value) {
        OwnedValue new_key(key);
        remap_entities(new_key.get(), remap);
        const Value new_value = map.insert(new_key.get());
        new_value.assign(value);
        remap_entities(new_value, remap);
    });
}

} // namespace

void ConstValue::require_type(const TypeInfo& wanted) const {
    if (type_ != &wanted) throw Error(concat("a value of type ", type_->name, " was used as ", wanted.name));
}

bool ConstValue::as_bool() const {
    require_kind(*type_, {TypeKind::Bool}, "a bool");
    return object_at<bool>(data_);
}

std::int64_t ConstValue::as_int() const {
    require_integer(*type_);
    std::uint64_t bits = 0;
    std::memcpy(&bits, data_, type_->size);
    const std::size_t unused = 64 - 8 * type_->size;
    return type_->is_signed ? static_cast<std::int64_t>(bits << unused) >> unused : static_cast<std::int64_t>(bits);
}

double ConstValue::as_float() const {
    require_kind(*type_, {TypeKind::Float}, "a float");
    return type_->size == sizeof(float) ? static_cast<double>(object_at<float>(data_)) : object_at<double>(data_);
}

std::string ConstValue::as_text() const {
    require_kind(*type_, {TypeKind::Text}, "text");
    return accessors_of(*type_).to_text(data_);
}

ConstValue ConstValue::field(std::string_view name) const {
    const Field* found = type_->find_field(name);
    if (found == nullptr) throw Error(concat(type_->name, " has no field '", name, "'"));
    return field(*found);
}

std::size_t ConstValue::count() const {
    if (type_->kind == TypeKind::Array) return type_->length;
    if (type_->kind == TypeKind::Variant || type_->kind == TypeKind::Shared) return 1;
    require_kind(*type_, {TypeKind::List, TypeKind::Optional, TypeKind::Map}, "a container");
    return accessors_of(*type_).count(data_);
}

ConstValue ConstValue::element(std::size_t index) const {
    if (index >= count() || type_->kind == TypeKind::Map)
        throw Error(concat("a value of type ", type_->name, " has no element ", index));
    const TypeInfo& element = *type_->elements[type_->kind == TypeKind::Variant ? alternative() : 0];
    if (type_->kind == TypeKind::Array) return {element, data_ + index * element.size};
    return {element, accessors_of(*type_).element(data_, index)};
}

std::size_t ConstValue::alternative() const {
    require_kind(*type_, {TypeKind::Variant}, "a variant");
    const std::size_t index = accessors_of(*type_).count(data_);
    if (index >= type_->elements.size()) throw Error(concat("a ", type_->name, " was left empty by an exception"));
    return index;
}

void ConstValue::each_entry(FunctionRef<void(ConstValue, ConstValue)> visit) const {
    require_kind(*type_, {TypeKind::Map}, "a map");
    accessors_of(*type_).visit(data_, [&](const std::byte* key, const std::byte* value) {
        visit({*type_->elements[0], key}, {*type_->elements[1], value});
    });
}

void Value::set_bool(bool value) const {
    require_kind(type(), {TypeKind::Bool}, "a bool");
    object_at<bool>(data()) = value;
}

void Value::set_int(std::int64_t value) const {
    require_integer(type());
    std::memcpy(data(), &value, type().size);
}

void Value::set_float(double value) const {
    require_kind(type(), {TypeKind::Float}, "a float");
    if (type().size == sizeof(float))
        object_at<float>(data()) = static_cast<float>(value);
    else
        object_at<double>(data()) = value;
}

void Value::set_text(std::string_view text) const {
    require_kind(type(), {TypeKind::Text}, "text");
    accessors_of(type()).from_text(data(), text);
}

void Value::assign(ConstValue from) const {
    require_type(from.type());
    detail::assign_values(type(), data(), from.data());
}

Value Value::field(std::string_view name) const {
    return writable(ConstValue::field(name));
}

Value Value::element(std::size_t index) const {
    if (type().kind == TypeKind::Shared) accessors_of(type()).unshare(data());
    return writable(ConstValue::element(index));
}

void Value::resize(std::size_t count) const {
    require_kind(type(), {TypeKind::List, TypeKind::Optional, TypeKind::Map}, "a list");
    if ((type().kind == TypeKind::Optional && count > 1) || (type().kind == TypeKind::Map && count > 0))
        throw Error(concat("a value of type ", type().name, " cannot be resized to ", count));
    accessors_of(type()).resize(data(), count);
}

Value Value::set_alternative(std::size_t index) const {
    require_kind(type(), {TypeKind::Variant}, "a variant");
    if (index >= type().elements.size()) throw Error(concat(type().name, " has no alternative ", index));
    accessors_of(type()).resize(data(), index);
    return element(0);
}

Value Value::insert(Value key) const {
    require_kind(type(), {TypeKind::Map}, "a map");
    key.require_type(*type().elements[0]);
    return {*type().elements[1], accessors_of(type()).insert(data(), key.data())};
}

std::size_t heap_bytes(ConstValue first, std::size_t count) {
    return heap_bytes(first, count, [](const std::byte* /*shared*/) { return false; });
}

std::size_t heap_bytes(ConstValue first, std::size_t count, FunctionRef<bool(const std::byte*)> counts) {
    constexpr std::size_t map_node_bytes = 48;
    const TypeInfo& type = first.type();
    if (type.trivial || type.kind == TypeKind::Opaque) return 0;
    const auto inside = [&](ConstValue part) { return heap_bytes(part, 1, counts); };
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const ConstValue value(type, first.data() + index * type.size);
        if (type.kind == TypeKind::Text) {
            if (const auto measure = detail::record_of(type).text_heap_bytes) bytes += measure(value.data());
        } else if (type.kind == TypeKind::Struct) {
            for (const Field& field : type.fields) bytes += inside(value.field(field));
        } else if (type.kind == TypeKind::Shared) {
            const ConstValue data = value.element(0);
            if (counts(data.data())) bytes += data.type().size + inside(data);
        } else if (type.kind == TypeKind::Map) {
            value.each_entry([&](ConstValue key, ConstValue mapped) {
                bytes += map_node_bytes + key.type().size + mapped.type().size + inside(key) + inside(mapped);
            });
        } else {
            if (type.kind == TypeKind::List) bytes += value.count() * type.elements[0]->size;
            if (type.kind == TypeKind::List && type.elements[0]->trivial) continue;
            for (std::size_t part = 0; part < value.count(); ++part) bytes += inside(value.element(part));
        }
    }
    return bytes;
}

void remap_entities(Value value, FunctionRef<std::uint64_t(std::uint64_t)> remap) {
    const TypeInfo& type = value.type();
    if (!type.has_entities) return;
    switch (type.kind) {
    case TypeKind::Entity: value.set_uint(remap(value.as_uint())); break;
    case TypeKind::Struct:
        for (const Field& field : type.fields) remap_entities(value.field(field), remap);
        break;
    case TypeKind::Map: remap_entries(value, remap); break;
    default:
        for (std::size_t index = 0; index < value.count(); ++index) remap_entities(value.element(index), remap);
    }
}

} // namespace weft
