#pragma once

#include <weft/app/app_options.hpp>
#include <weft/core/result.hpp>

#include <map>
#include <span>

namespace weft::detail {

/// Reads `--name value` and `--name=value` into the targets of some flags.
class FlagParser {
public:
    /// Of two flags with one name, the earlier is kept. Throws for a flag with no target or a name not like `--name`.
    void add(const Flag& flag);

    /// Stops at the first fault. Of two values for one flag, the later counts.
    Result<> parse(std::span<const std::string> arguments);

    /// Whether the flag with this target was given.
    [[nodiscard]] bool given(const decltype(Flag::target)& target) const;
    /// The recorded flags that were given, as arguments.
    [[nodiscard]] std::vector<std::string> recorded() const;
    /// Sets those of `arguments` that are recorded flags and were not given.
    Result<> restore(std::span<const std::string> arguments);

    [[nodiscard]] std::size_t size() const { return flags_.size(); }
    /// A line for each flag from `first` up to `end`, in the order added.
    [[nodiscard]] std::string help(std::size_t first, std::size_t end) const;

private:
    [[nodiscard]] const Flag* find(std::string_view name) const;
    [[nodiscard]] Error unknown(std::string_view name) const;

    std::vector<Flag> flags_;
    std::map<std::string, std::string, std::less<>> given_; ///< From a name to the whole argument.
};

} // namespace weft::detail
