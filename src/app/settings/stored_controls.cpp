#include "stored_controls.hpp"

#include "control_json.hpp"

#include <weft/core/result.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::string player_key(int player) {
    return concat("Player", player + 1);
}

SettingPath place_of(const StoredControls::Entry& entry) {
    return {"controls", player_key(entry.player), entry.action.name()};
}

/// One control may be written without its list.
std::span<const JsonValue> listed_in(const JsonValue& value) {
    return value.is(JsonKind::Array) ? std::span(value.parts) : std::span(&value, 1);
}

Result<Control> try_control(const JsonValue& value) {
    try {
        return control_from_json(value);
    } catch (const Error& error) {
        return error;
    }
}

} // namespace

void StoredControls::adopt_new_actions() {
    // `Bindings` only ever adds actions, at the end.
    const std::vector<std::pair<ActionId, int>> actions = bindings_->actions();
    const std::size_t known = entries_.size();
    for (std::size_t index = known; index < actions.size(); ++index) {
        const auto [action, player] = actions[index];
        const std::span<const Control> bound = bindings_->controls(action, player);
        Entry& entry = entries_.emplace_back(Entry{action, player});
        entry.defaults.assign(bound.begin(), bound.end());
        entry.chosen = entry.defaults;
        read(entry);
        if (entry.chosen != entry.defaults) bindings_->rebind(action, entry.chosen, player);
    }
    if (known == 0 && !entries_.empty()) check_names();
}

void StoredControls::read(Entry& entry) const {
    const SettingPath place = place_of(entry);
    file_->read(place, [&](const JsonValue& list) {
        std::vector<Control> controls;
        for (const JsonValue& value : listed_in(list)) {
            if (const Result<Control> control = try_control(value))
                controls.push_back(*control);
            else
                file_->warn(place, value, control.error().what());
        }
        // A slip should not leave an action with nothing.
        if (controls.empty() && !listed_in(list).empty()) return;
        std::erase(controls, Control(no_key));
        entry.chosen = std::move(controls);
    });
}

void StoredControls::check_names() const {
    // An action may be bound later in the game, so any name in its enum will do, for any player.
    std::vector<std::string> actions;
    for (const Entry& entry : entries_) {
        actions.push_back(entry.action.name());
        for (const Enumerator& named : entry.action.type().enumerators) actions.emplace_back(named.name);
    }
    std::vector<std::string> players(max_players);
    for (int player = 0; player < max_players; ++player) players[static_cast<std::size_t>(player)] = player_key(player);
    file_->check_keys({"controls"}, players);
    for (const std::string& player : players) file_->check_keys({"controls", player}, actions);
}

const StoredControls::Entry* StoredControls::find(ActionId action, int player) {
    for (const bool again : {false, true}) {
        if (again) adopt_new_actions();
        for (const Entry& entry : entries_)
            if (entry.action == action && entry.player == player) return &entry;
    }
    return nullptr;
}

void StoredControls::rebind(ActionId action, std::vector<Control> controls, int player) {
    if (find(action, player) == nullptr) bindings_->rebind(action, {}, player);
    const Entry* found = find(action, player);
    Entry& entry = entries_[static_cast<std::size_t>(found - entries_.data())];
    bindings_->rebind(action, controls, player);
    entry.chosen = std::move(controls);

    JsonValue list{JsonKind::Array};
    for (const Control& control : entry.chosen) list.parts.push_back(control_to_json(control));
    const SettingPath place = place_of(entry);
    // These may be controls that a newer version knows.
    if (const JsonValue* before = file_->find(place))
        for (const JsonValue& value : listed_in(*before))
            if (!try_control(value)) list.parts.push_back(value);
    // Those alone would read as a slip, and bring the defaults back.
    if (entry.chosen.empty() && !list.parts.empty()) list.parts.insert(list.parts.begin(), control_to_json(no_key));
    const bool as_default = entry.chosen == entry.defaults && list.parts.size() == entry.chosen.size();
    file_->put(place, as_default ? std::nullopt : std::optional(std::move(list)));
}

void StoredControls::reset() {
    adopt_new_actions();
    for (Entry& entry : entries_) {
        entry.chosen = entry.defaults;
        bindings_->rebind(entry.action, entry.chosen, entry.player);
        file_->put(place_of(entry), std::nullopt);
    }
}

} // namespace weft::detail
