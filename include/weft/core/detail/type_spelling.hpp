#pragma once

// Reads names out of __PRETTY_FUNCTION__, as GCC and Clang write it.

#include <weft/core/type_info.hpp>

#include <string>
#include <vector>

namespace weft::detail {

/// Without anonymous namespaces or an enclosing function, which the compilers spell differently.
std::string spelled_type_name(std::string_view spelling);
/// The name of the function, or the type of the object, that was given to `spell_values` or `spell_type`.
std::string spelled_callable_name(std::string_view spelling);
bool spelled_as_anonymous(std::string_view spelling);
std::vector<std::string_view> spelled_field_names(std::string_view spelling);
/// The spelling lists the values from 0 up.
std::vector<Enumerator> spelled_enumerators(std::string_view spelling);

} // namespace weft::detail
