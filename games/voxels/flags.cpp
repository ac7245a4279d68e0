#include "flags.hpp"

#include <algorithm>
#include <charconv>

namespace voxels {
namespace {

/// Exactly so many, with commas between them, and none further from zero than `limit`.
template <std::size_t Count>
std::optional<std::array<double, Count>> numbers_in(std::string_view text, double limit) {
    std::array<double, Count> numbers{};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (std::size_t index = 0; index < Count; ++index) {
        if (index > 0 && (next == end || *next++ != ',')) return {};
        const auto [rest, failure] = std::from_chars(next, end, numbers[index]);
        if (failure != std::errc() || !(math::abs(numbers[index]) <= limit)) return {};
        next = rest;
    }
    if (next != end) return {};
    return numbers;
}

weft::Error refusal(std::string_view flag, std::string_view value, std::string_view wanted) {
    return weft::Error(weft::concat(flag, " takes ", wanted, ", and not '", value, "'"));
}

} // namespace

weft::AppOptions app_options(Flags& flags) {
    return {.title = title,
            .version = "1",
            .max_catch_up = 15, // A software renderer may draw only four frames a second.
            // Every edited chunk counts towards it, at about 19 kB.
            .rewind_budget = std::size_t{128} << 20U,
            .flags = {{.name = "--quality",
                       .target = &flags.quality,
                       .help = "low, medium or high, for this run",
                       .value_name = "LEVEL"},
                      {.name = "--time",
                       .target = &flags.time,
                       .help = "Begin a new world at this hour, from 0 to 24",
                       .min = 0,
                       .max = 24,
                       .recorded = true,
                       .value_name = "HOUR"},
                      {.name = "--at",
                       .target = &flags.at,
                       .help = "Begin a new world with the player's feet here, and no title",
                       .recorded = true,
                       .value_name = "X,Y,Z"},
                      {.name = "--look",
                       .target = &flags.look,
                       .help = "Begin a new world looking this way, in degrees, and no title",
                       .recorded = true,
                       .value_name = "YAW,PITCH"},
                      {.name = "--no-hud", .target = &flags.no_hud, .help = "Hide the hotbar and the crosshair"}}};
}

weft::Result<Settings> settings_from(const Flags& flags) {
    Settings settings{.hud = !flags.no_hud};
    if (!flags.quality.empty()) {
        constexpr std::array<std::string_view, 3> levels{"low", "medium", "high"};
        const auto* found = std::ranges::find(levels, flags.quality);
        if (found == levels.end()) return refusal("--quality", flags.quality, "low, medium or high");
        settings.quality = static_cast<Quality>(static_cast<int>(Quality::Low) + (found - levels.begin()));
    }
    if (flags.time < 0 && flags.at.empty() && flags.look.empty()) return settings;

    Beginning& beginning = settings.beginning.emplace(Beginning{});
    if (flags.time >= 0) beginning.hour = flags.time;
    if (!flags.at.empty()) {
        const auto place = numbers_in<3>(flags.at, 1e9);
        if (!place) return refusal("--at", flags.at, "X,Y,Z, each within 1000000000 of zero");
        beginning.feet = DVec3{(*place)[0], (*place)[1], (*place)[2]};
    }
    if (!flags.look.empty()) {
        const auto angles = numbers_in<2>(flags.look, 360);
        if (!angles || math::abs((*angles)[1]) > 90)
            return refusal("--look", flags.look, "YAW,PITCH in degrees, within 360 and 90 of zero");
        beginning.look = Vec2{static_cast<float>((*angles)[0]), static_cast<float>((*angles)[1])} * math::radians(1);
    }
    if (beginning.feet || beginning.look) beginning.screen = Screen::Playing;
    return settings;
}

} // namespace voxels
