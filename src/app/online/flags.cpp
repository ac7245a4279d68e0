#include "flags.hpp"

#include "../command_line.hpp"
#include "../flag_parser.hpp"

#include <weft/core/log.hpp>
#include <weft/net/udp.hpp>

namespace weft::detail {
namespace {

constexpr const char* default_server_save = "server.save";

Result<> suit_to_guest(RunPlan& plan, bool seed_given, bool bind_given) {
    if (const Result<net::Address> address = net::parse_address(plan.online.address); !address)
        return Error(concat("--join: ", address.error().what()));
    if (!plan.load_path.empty()) return Error("--load cannot go with --join, since a guest gets the host's world");
    if (seed_given) log::warning("--seed is ignored: a guest gets the host's world");
    if (plan.online.players) log::warning("--players is ignored: the host says how many to wait for");
    if (bind_given) log::warning("--bind is ignored: a guest listens for nobody");
    return {};
}

Result<> suit_to_server(RunPlan& plan) {
    if (plan.monkey) return Error("--monkey cannot go with --serve, which has no player of its own");
    if (plan.options.devtools.open) log::warning("the tools stay closed: a dedicated server draws nothing");
    if (!plan.screenshot_path.empty()) return Error("--screenshot cannot go with --serve, which draws nothing");
    plan.options.headless = true;
    plan.options.audio.output = AudioOutput::None;
    plan.options.devtools.enabled = false;
    if (plan.save_path.empty()) plan.save_path = default_server_save;
    return {};
}

} // namespace

void OnlineFlagReader::add_to(FlagParser& parser) {
    const auto add_text = [&](const char* name, std::string& text, const char* value_name, const char* help) {
        parser.add({.name = name, .target = &text, .help = help, .value_name = value_name});
    };
    parser.add({"--host", &host_, "host a match and play in it; 0 takes a free port", 0, 65'535, false, "PORT"});
    add_text("--join", join_, "HOST:PORT", "join a match");
    parser.add({"--serve", &serve_, "be a dedicated server, which saves as it ends", 0, 65'535, false, "PORT"});
    parser.add({"--players", &players_, "run no tick until N players are there", 1, max_players});
    add_text("--key", key_, "TEXT", "encrypt, and admit only those who know it; or set WEFT_MATCH_KEY");
    add_text("--bind", bind_, "ADDRESS", "listen on this address alone");
    parser.add({"--net-lag", &lag_, "for testing: add this to the round trip", 0, 2000, false, "MS"});
    parser.add({"--net-loss", &loss_, "for testing: lose this part of the packets", 0, 90, false, "PERCENT"});
}

Result<> OnlineFlagReader::read(const FlagParser& parser, RunPlan& plan) {
    std::vector<std::string_view> given;
    const auto note = [&](std::string_view name, auto& target) {
        if (parser.given(&target)) given.push_back(name);
    };
    note("--host", host_);
    note("--join", join_);
    note("--serve", serve_);
    const std::size_t roles = given.size();
    note("--players", players_);
    note("--key", key_);
    note("--bind", bind_);
    note("--net-lag", lag_);
    note("--net-loss", loss_);
    if (given.empty()) return {};

    OnlineFlags& flags = plan.online;
    flags.first_given = given[0];
    if (roles == 0) return Error(concat(given[0], " needs --host, --join or --serve"));
    if (roles > 1) return Error(concat(given[0], " cannot go with ", given[1], "; give one of them"));
    if (!plan.replay_path.empty())
        return Error(concat("--replay cannot go with ", given[0], "; the replay of a match plays offline"));

    if (parser.given(&players_)) flags.players = players_;
    flags.key = key_;
    flags.lag = lag_ / 1000;
    flags.loss = loss_ / 100;
    if (parser.given(&join_)) {
        flags.role = MatchRole::Guest;
        flags.address = join_;
        return suit_to_guest(plan, parser.given(&plan.options.seed), !bind_.empty());
    }
    if (bind_.find(':') != std::string::npos)
        return Error(concat("--bind needs an IPv4 address with no port, such as 127.0.0.1, not '", bind_, '\''));
    flags.role = parser.given(&serve_) ? MatchRole::Server : MatchRole::Host;
    flags.port = static_cast<std::uint16_t>(flags.dedicated() ? serve_ : host_);
    flags.address = bind_;
    return flags.dedicated() ? suit_to_server(plan) : Result<>();
}

} // namespace weft::detail
