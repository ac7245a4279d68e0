#pragma once

#include <weft/core/value.hpp>

#include <string>
#include <vector>

namespace weft {

struct FieldDefinition {
    std::string name;
    OwnedValue initial; ///< Its type is the field's type.
};

struct TypeOptions {
    Storage storage = Storage::Table;
};

/// Makes a struct type at run time, for tools and data-driven games. Defining the same one again returns the first.
/// Throws for an empty or repeated name, or a field that cannot be reflected.
[[nodiscard]] const TypeInfo& define_type(std::string_view name, const std::vector<FieldDefinition>& fields,
                                          const TypeOptions& options = {});

} // namespace weft
