#pragma once

#include <weft/core/detail/type_record.hpp>

namespace weft::detail {

struct TypeBuilder {
    TypeRecord& type;
    std::string_view unlisted; ///< Why its fields were not found, until a hook lists them or opts out.
};

/// Fills in a record from its descriptor. The records of its parts may still be unfinished, as in a recursive type.
void build_type(TypeRecord& type);

/// Works out all that depends on a type's parts, once every one of them is built.
void finish_type(TypeRecord& type);

/// A copy of `text` that lives as long as the type.
std::string_view keep_text(TypeRecord& type, std::string_view text);
void set_name(TypeRecord& type, std::string_view name);
void add_field(TypeRecord& type, std::string_view name, const TypeInfo& field_type, std::size_t offset);

} // namespace weft::detail
