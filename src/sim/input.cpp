#include <weft/sim/input.hpp>

#include <algorithm>

namespace weft {

void PlayerInput::describe(Describe<PlayerInput>& type) {
    type.field("held", &PlayerInput::held_)
        .field("pressed", &PlayerInput::pressed_)
        .field("released", &PlayerInput::released_)
        .field("steps", &PlayerInput::steps_);
}

void Input::describe(Describe<Input>& type) {
    type.field("players", &Input::players_);
}

const PlayerInput& Input::player(int index) const {
    static const PlayerInput at_rest;
    const std::size_t place = detail::checked_player(index);
    return place < players_.size() ? players_[place] : at_rest;
}

void Input::advance(std::span<const ActionValue> actions) {
    std::uint64_t held[max_players] = {};
    std::uint64_t again[max_players] = {};
    // A file may hold any number.
    if (std::ssize(players_) > max_players) players_.resize(max_players);
    for (PlayerInput& player : players_) std::ranges::fill(player.steps_, IVec2{});

    for (const ActionValue& value : actions) {
        const std::uint64_t bit = std::uint64_t{1} << value.action;
        held[value.player] = (held[value.player] & ~bit) | (value.held ? bit : 0);
        again[value.player] = (again[value.player] & ~bit) | (value.again ? bit : 0);

        // An action at rest makes nothing grow, so listing it and leaving it out give the same world.
        if (value.player >= players_.size()) {
            if (!value.held && value.steps == IVec2{}) continue;
            players_.resize(value.player + std::size_t{1});
        }
        std::vector<IVec2>& steps = players_[value.player].steps_;
        if (value.action >= steps.size()) {
            if (value.steps == IVec2{}) continue;
            steps.resize(value.action + std::size_t{1});
        }
        steps[value.action] = value.steps;
    }

    for (std::size_t index = 0; index < players_.size(); ++index) {
        PlayerInput& player = players_[index];
        const std::uint64_t throughout = player.held_ & held[index] & ~again[index];
        player.pressed_ = held[index] & ~throughout;
        player.released_ = player.held_ & ~throughout;
        player.held_ = held[index];
    }
}

} // namespace weft
