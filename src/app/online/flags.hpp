#pragma once

#include <weft/core/result.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace weft::detail {

class FlagParser;
struct RunPlan;

enum class MatchRole : std::uint8_t { Host, Guest, Server };

/// What the command line asks of a match.
struct OnlineFlags {
    std::optional<MatchRole> role;
    std::uint16_t port = 0;
    std::string address; ///< To join, or to listen on.
    std::optional<int> players;
    std::string key;
    float lag = 0;  ///< In seconds.
    float loss = 0; ///< From 0 to 1.

    std::string first_given; ///< The name of one of these flags, if any was given.
    std::string help;        ///< For a game that can go online.

    [[nodiscard]] bool dedicated() const { return role == MatchRole::Server; }
};

/// Reads them. Whether the game can go online at all is not known yet.
class OnlineFlagReader {
public:
    /// It must outlive the parser's use.
    void add_to(FlagParser& parser);
    /// After parsing. Fails for flags that do not go together, and suits the rest of the plan to those that do.
    Result<> read(const FlagParser& parser, RunPlan& plan);

private:
    int host_ = 0;
    int serve_ = 0;
    int players_ = 0;
    float lag_ = 0;
    float loss_ = 0;
    std::string join_;
    std::string bind_;
    std::string key_;
};

} // namespace weft::detail
