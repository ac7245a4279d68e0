// What follows from a type's parts: whether it is reflected, and where its bytes lie.

#include "type_builder.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// A type with more separate stretches than this is walked field by field instead.
constexpr std::size_t max_runs = 256;

struct Survey {
    std::vector<const TypeInfo*> seen;
    bool has_entities = false;
    std::string obstacle;

    void visit(const TypeRecord& type, const std::string& path) {
        if (std::ranges::find(seen, &type) != seen.end()) return;
        seen.push_back(&type);
        has_entities |= type.kind == TypeKind::Entity;
        if (type.kind == TypeKind::Opaque && obstacle.empty()) {
            obstacle = seen.size() == 1 ? std::string(type.why_not_reflected)
                                        : concat(path.empty() ? "it holds " : concat("its field '", path, "' holds "),
                                                 type.name, ", and ", type.why_not_reflected);
        }
        for (const Field& field : type.field_list)
            visit(record_of(*field.type), concat(path, path.empty() ? "" : ".", field.name));
        for (const TypeInfo* element : type.element_list) visit(record_of(*element), path);
    }
};

void add_run(std::vector<FlatLayout::Run>& runs, std::size_t offset, std::size_t size) {
    if (!runs.empty() && runs.back().offset + runs.back().size == offset)
        runs.back().size += size;
    else
        runs.push_back({offset, size});
}

bool flatten(const TypeRecord& type, std::size_t offset, FlatLayout& layout) {
    if (type.check != nullptr) return false;
    switch (type.kind) {
    case TypeKind::Struct:
        return std::ranges::all_of(type.field_list, [&](const Field& field) {
            return flatten(record_of(*field.type), offset + field.offset, layout);
        });
    case TypeKind::Array:
        for (std::size_t index = 0; index < type.length; ++index) {
            const TypeRecord& element = record_of(*type.element_list[0]);
            if (!flatten(element, offset + index * element.size, layout)) return false;
        }
        return true;
    case TypeKind::Text:
        if (!type.accessors.stable_bytes) return false;
        layout.has_text = true;
        break;
    case TypeKind::Bool: layout.has_bool = true; break;
    case TypeKind::Float:
        add_run(type.size == 4 ? layout.floats : layout.doubles, layout.packed_size, type.size);
        break;
    case TypeKind::Int:
    case TypeKind::UInt:
    case TypeKind::Enum:
    case TypeKind::Entity: break;
    default: return false;
    }
    add_run(layout.runs, offset, type.size);
    layout.packed_size += type.size;
    return layout.runs.size() + layout.floats.size() + layout.doubles.size() <= max_runs;
}

} // namespace

void finish_type(TypeRecord& type) {
    type.fields = type.field_list;
    type.enumerators = type.enumerator_list;
    type.elements = type.element_list;
    type.migrations = type.migration_list;

    Survey survey;
    survey.visit(type, "");
    type.has_entities = survey.has_entities;
    type.reflected = survey.obstacle.empty();
    type.why_not_reflected = keep_text(type, survey.obstacle);

    if (FlatLayout layout{.flat = true}; flatten(type, 0, layout)) type.layout = std::move(layout);
}

} // namespace weft::detail
