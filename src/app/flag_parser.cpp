#include "flag_parser.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <numeric>

namespace weft::detail {
namespace {

std::string_view name_in(std::string_view argument) {
    return argument.substr(0, argument.find('='));
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.back();
}

/// A flag's bound, or the nearest that the type can hold.
template <class Number>
Number bound_as(double bound) {
    using Limits = std::numeric_limits<Number>;
    if (bound <= static_cast<double>(Limits::lowest())) return Limits::lowest();
    return bound >= static_cast<double>(Limits::max()) ? Limits::max() : static_cast<Number>(bound);
}

struct Setter {
    const Flag* flag;
    std::string_view text;

    Result<> operator()(bool* target) const {
        *target = true;
        return {};
    }

    Result<> operator()(std::string* target) const {
        *target = text;
        return {};
    }

    template <class Number>
    Result<> operator()(Number* target) const {
        const Number low = bound_as<Number>(flag->min);
        const Number high = bound_as<Number>(flag->max);
        const char* const first = std::to_address(text.begin());
        const char* const last = first + text.size();
        Number number{};
        const auto [end, fault] = std::from_chars(first, last, number);
        if (fault != std::errc() || end != last || !(number >= low && number <= high))
            return Error(concat(flag->name, " needs a ", std::is_integral_v<Number> ? "whole " : "", "number from ",
                                low, " to ", high, ", not '", text, '\''));
        *target = number;
        return {};
    }
};

bool is_switch(const Flag& flag) {
    return std::holds_alternative<bool*>(flag.target);
}

std::string usage_of(const Flag& flag) {
    if (is_switch(flag)) return flag.name;
    if (!flag.value_name.empty()) return concat(flag.name, ' ', flag.value_name);
    return concat(flag.name, std::holds_alternative<std::string*>(flag.target) ? " TEXT" : " N");
}

} // namespace

void FlagParser::add(const Flag& flag) {
    if (!flag.name.starts_with("--") || flag.name.size() == 2 || flag.name.find_first_of("= ") != std::string::npos)
        throw Error(concat("a flag is named '", flag.name, "', but must be two hyphens and a word"));
    if (std::visit([](const auto* target) { return target == nullptr; }, flag.target))
        throw Error(concat("the flag ", flag.name, " has no target"));
    if (find(flag.name) == nullptr) flags_.push_back(flag);
}

const Flag* FlagParser::find(std::string_view name) const {
    const auto found = std::ranges::find(flags_, name, &Flag::name);
    return found == flags_.end() ? nullptr : &*found;
}

Error FlagParser::unknown(std::string_view name) const {
    const auto distance = [&](const Flag& flag) { return edit_distance(name, flag.name); };
    const auto nearest = std::ranges::min_element(flags_, {}, distance);
    const bool close = nearest != flags_.end() && distance(*nearest) <= 2;
    return Error(concat(name.starts_with('-') ? "unknown flag '" : "unexpected argument '", name, "'; ",
                        close ? concat("did you mean ", nearest->name, '?') : "--help lists the flags"));
}

Result<> FlagParser::parse(std::span<const std::string> arguments) {
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string_view argument = arguments[at];
        const std::string_view name = name_in(argument);
        const Flag* flag = find(name == "-h" ? "--help" : name);
        if (flag == nullptr) return unknown(name);

        std::string_view value;
        if (name != argument)
            value = argument.substr(name.size() + 1);
        else if (!is_switch(*flag) && at + 1 < arguments.size() && !arguments[at + 1].starts_with("--"))
            value = arguments[++at];

        if (is_switch(*flag) && name != argument) return Error(concat(name, " takes no value"));
        if (!is_switch(*flag) && value.empty()) return Error(concat(name, " needs a value: ", usage_of(*flag)));
        if (Result<> set = std::visit(Setter{flag, value}, flag->target); !set) return set;
        given_[flag->name] = is_switch(*flag) ? flag->name : concat(name, '=', value);
    }
    return {};
}

bool FlagParser::given(const decltype(Flag::target)& target) const {
    const auto found = std::ranges::find(flags_, target, &Flag::target);
    return found != flags_.end() && given_.contains(found->name);
}

std::vector<std::string> FlagParser::recorded() const {
    std::vector<std::string> arguments;
    for (const auto& [name, argument] : given_)
        if (find(name)->recorded) arguments.push_back(argument);
    return arguments;
}

Result<> FlagParser::restore(std::span<const std::string> arguments) {
    for (const std::string& argument : arguments) {
        const Flag* flag = find(name_in(argument));
        if (flag == nullptr || !flag->recorded || given_.contains(flag->name)) continue;
        if (Result<> parsed = parse({&argument, 1}); !parsed) return parsed;
    }
    return {};
}

std::string FlagParser::help(std::size_t first, std::size_t end) const {
    std::size_t width = 0;
    for (const Flag& flag : flags_) width = std::max(width, usage_of(flag).size());
    std::string text;
    for (const Flag& flag : std::span(flags_).subspan(first, end - first)) {
        const std::string usage = usage_of(flag);
        text += concat("  ", usage, std::string(width + 2 - usage.size(), ' '), flag.help, '\n');
    }
    return text;
}

} // namespace weft::detail
