#include <weft/core/detail/type_spelling.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::array<std::string_view, 3> anonymous_scopes{"{anonymous}::", "(anonymous namespace)::", "<unnamed>::"};

bool opens(char letter) {
    return letter == '(' || letter == '<' || letter == '{' || letter == '[';
}

bool closes(char letter) {
    return letter == ')' || letter == '>' || letter == '}' || letter == ']';
}

bool in_identifier(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
}

/// The start of `text`, up to a comma or a closing bracket that is inside no bracket of its own.
std::string_view first_item(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (opens(text[at]))
            ++depth;
        else if (closes(text[at]) ? depth-- == 0 : text[at] == ',' && depth == 0)
            return text.substr(0, at);
    }
    return text;
}

std::string_view last_identifier(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && in_identifier(text[start - 1])) --start;
    return text.substr(start);
}

std::string_view arguments_of(std::string_view spelling) {
    spelling.remove_prefix(spelling.find(" = ") + 3);
    spelling.remove_suffix(1);
    return spelling;
}

/// GCC writes a local type as `function(parameters) const::Type`, and Clang as `Type`.
std::size_t end_of_enclosing_function(std::string_view name) {
    std::size_t end = 0;
    int depth = 0;
    bool after_call = false;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (depth == 0 && (name[at] == '(' || name.substr(at).starts_with("<lambda"))) after_call = true;
        if (name[at] == '(' || name[at] == '<')
            ++depth;
        else if (name[at] == ')' || name[at] == '>')
            depth = std::max(depth - 1, 0);
        else if (depth == 0 && after_call && name.substr(at).starts_with("::")) {
            end = at + 2;
            after_call = false;
        }
    }
    return end;
}

void erase_all(std::string& text, std::string_view part) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at))
        text.erase(at, part.size());
}

std::string normalised(std::string name) {
    for (const std::string_view scope : anonymous_scopes) erase_all(name, scope);
    erase_all(name, "__cxx11::");
    for (std::size_t at = name.find(" >"); at != std::string::npos; at = name.find(" >", at)) name.erase(at, 1);
    return name.substr(end_of_enclosing_function(name));
}

} // namespace

std::string spelled_type_name(std::string_view spelling) {
    return normalised(std::string(arguments_of(spelling)));
}

std::string spelled_callable_name(std::string_view spelling) {
    std::string_view name = arguments_of(spelling);
    if (spelling.find("Values = ") != std::string_view::npos) name = name.substr(1, name.size() - 2);
    if (name.starts_with('&')) name.remove_prefix(1);
    return normalised(std::string(name));
}

bool spelled_as_anonymous(std::string_view spelling) {
    return std::ranges::any_of(anonymous_scopes,
                               [&](std::string_view scope) { return spelling.find(scope) != std::string_view::npos; });
}

std::vector<std::string_view> spelled_field_names(std::string_view spelling) {
    constexpr std::string_view marker = "probed.";
    std::vector<std::string_view> names;
    for (std::size_t at = spelling.find(marker); at != std::string_view::npos; at = spelling.find(marker)) {
        spelling.remove_prefix(at + marker.size());
        const std::string_view item = first_item(spelling);
        names.push_back(last_identifier(item));
        spelling.remove_prefix(item.size());
    }
    return names;
}

std::vector<Enumerator> spelled_enumerators(std::string_view spelling) {
    std::string_view list = arguments_of(spelling);
    std::vector<Enumerator> enumerators;
    for (std::int64_t value = 0; list.size() > 1; ++value) {
        list.remove_prefix(1);
        const std::string_view item = first_item(list);
        // A value with no name is written as a cast of its number.
        const std::string_view name = last_identifier(item);
        if (!name.empty() && (name[0] < '0' || name[0] > '9')) enumerators.push_back({name, value});
        list.remove_prefix(item.size());
    }
    return enumerators;
}

} // namespace weft::detail
