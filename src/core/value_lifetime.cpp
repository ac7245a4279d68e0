// Making, moving, copying and destroying values of run-time types.

#include <weft/core/detail/type_record.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace detail {
namespace {

void construct_defined(const TypeRecord& type, std::byte* at) {
    std::memset(at, 0, type.size);
    std::size_t made = 0;
    try {
        for (const Field& field : type.fields) {
            copy_values(*field.type, at + field.offset, type.initial_values[made].get().data());
            ++made;
        }
    } catch (...) {
        for (const Field& field : type.fields.first(made)) destroy_values(*field.type, at + field.offset);
        throw;
    }
}

void assign_struct(const TypeRecord& type, std::byte* to, const std::byte* from) {
    for (const Field& field : type.fields) assign_values(*field.type, to + field.offset, from + field.offset);
    for (const Field& field : type.skipped)
        if (field.type->trivial || field.type->reflected)
            assign_values(*field.type, to + field.offset, from + field.offset);
}

void assign_one(const TypeRecord& type, std::byte* to, const std::byte* from) {
    const Value target(type, to);
    const ConstValue source(type, from);
    switch (type.kind) {
    case TypeKind::Struct: assign_struct(type, to, from); break;
    case TypeKind::Text: target.set_text(source.as_text()); break;
    case TypeKind::Array: assign_values(*type.elements[0], to, from, type.length); break;
    case TypeKind::Variant: target.set_alternative(source.alternative()).assign(source.element(0)); break;
    case TypeKind::Map:
        target.resize(0);
        source.each_entry(
            [&](ConstValue key, ConstValue value) { target.insert(OwnedValue(key).get()).assign(value); });
        break;
    case TypeKind::List:
    case TypeKind::Optional: {
        const std::size_t count = source.count();
        const std::size_t stride = type.accessors.contiguous ? count : 1;
        target.resize(count);
        for (std::size_t index = 0; index < count; index += stride)
            assign_values(*type.elements[0], target.element(index).data(), source.element(index).data(), stride);
        break;
    }
    default: require_reflected(type, "copy a value");
    }
}

std::byte* allocate(const TypeInfo& type) {
    return static_cast<std::byte*>(::operator new(type.size, std::align_val_t{type.alignment}));
}

void release(const TypeInfo& type, std::byte* data) {
    ::operator delete(data, std::align_val_t{type.alignment});
}

template <class Make>
std::byte* allocate_and(const TypeInfo& type, const Make& make) {
    std::byte* data = allocate(type);
    try {
        make(data);
    } catch (...) {
        release(type, data);
        throw;
    }
    return data;
}

} // namespace

void construct_values(const TypeInfo& type, std::byte* at, std::size_t count) {
    const TypeRecord& record = record_of(type);
    if (record.descriptor != nullptr && record.descriptor->construct == nullptr)
        throw Error(concat("cannot make a ", type.name, ", because it has no default constructor"));
    std::size_t made = 0;
    try {
        for (; made < count; ++made) {
            if (record.descriptor != nullptr)
                record.descriptor->construct(at + made * type.size);
            else
                construct_defined(record, at + made * type.size);
        }
    } catch (...) {
        destroy_values(type, at, made);
        throw;
    }
}

void destroy_values(const TypeInfo& type, std::byte* at, std::size_t count) noexcept {
    if (type.trivial) return;
    const TypeDescriptor* descriptor = record_of(type).descriptor;
    for (; count > 0; --count, at += type.size) {
        if (descriptor != nullptr)
            descriptor->destroy(at);
        else
            for (const Field& field : type.fields) destroy_values(*field.type, at + field.offset);
    }
}

void relocate_values(const TypeInfo& type, std::byte* to, std::byte* from, std::size_t count) noexcept {
    if (type.trivial) {
        if (count > 0) std::memmove(to, from, count * type.size);
        return;
    }
    const TypeDescriptor* descriptor = record_of(type).descriptor;
    for (; count > 0; --count, to += type.size, from += type.size) {
        if (descriptor != nullptr)
            descriptor->relocate(to, from);
        else
            for (const Field& field : type.fields) relocate_values(*field.type, to + field.offset, from + field.offset);
    }
}

void assign_values(const TypeInfo& type, std::byte* to, const std::byte* from, std::size_t count) {
    if (to == from || count == 0) return;
    if (type.trivial) {
        std::memcpy(to, from, count * type.size);
        return;
    }
    const TypeRecord& record = record_of(type);
    for (; count > 0; --count, to += type.size, from += type.size) {
        if (record.accessors.assign != nullptr)
            record.accessors.assign(to, from);
        else
            assign_one(record, to, from);
    }
}

void copy_values(const TypeInfo& type, std::byte* to, const std::byte* from, std::size_t count) {
    if (!type.trivial) construct_values(type, to, count);
    try {
        assign_values(type, to, from, count);
    } catch (...) {
        destroy_values(type, to, count);
        throw;
    }
}

} // namespace detail

OwnedValue::OwnedValue(const TypeInfo& type)
    : type_(&type), data_(detail::allocate_and(type, [&](std::byte* data) { detail::construct_values(type, data); })) {}

OwnedValue::OwnedValue(ConstValue original)
    : type_(&original.type()),
      data_(
          detail::allocate_and(*type_, [&](std::byte* data) { detail::copy_values(*type_, data, original.data()); })) {}

OwnedValue::~OwnedValue() {
    if (data_ == nullptr) return;
    detail::destroy_values(*type_, data_);
    detail::release(*type_, data_);
}

} // namespace weft
