#include <weft/sim/replay.hpp>

#include <weft/core/text.hpp>
#include <weft/save/inspect.hpp>

#include <algorithm>

namespace weft {
namespace {

std::string json_text(std::string_view text) {
    std::string json;
    append_json_text(json, text);
    return json;
}

template <class Item, class TextOf>
std::string joined(const std::vector<Item>& items, const TextOf& text_of, std::string_view between = ", ") {
    std::string json;
    for (const Item& item : items) json += concat(json.empty() ? "" : between, text_of(item));
    return json;
}

template <class Item, class TextOf>
std::string lines(const std::vector<Item>& items, const TextOf& text_of) {
    return items.empty() ? "[]" : concat("[\n    ", joined(items, text_of, ",\n    "), "\n  ]");
}

std::string check_text(std::uint32_t check) {
    return json_text(to_hex(check).substr(8));
}

class Printer {
public:
    explicit Printer(const Replay& replay) : replay_(&replay), messages_(replay.schema) {}

    std::string tick(const TickInput& input) {
        const auto index = static_cast<std::size_t>(&input - replay_->inputs.data());
        std::string json = concat("{\"tick\": ", replay_->first_tick + index);
        if (!input.actions.empty())
            json +=
                concat(", \"actions\": [", joined(input.actions, [&](const auto& one) { return action(one); }), ']');
        if (!input.messages.empty())
            json +=
                concat(", \"messages\": [", joined(input.messages, [&](const auto& one) { return message(one); }), ']');
        if (index + 1 < replay_->checks.size()) json += concat(", \"check\": ", check_text(replay_->checks[index + 1]));
        return json + '}';
    }

private:
    [[nodiscard]] std::string action(const ActionValue& value) const {
        // Each player may have actions of their own. One who declared none goes by another's names.
        auto info = std::ranges::find_if(replay_->actions, [&](const ActionInfo& declared) {
            return declared.player == value.player && declared.action == value.action;
        });
        if (info == replay_->actions.end())
            info = std::ranges::find(replay_->actions, value.action, &ActionInfo::action);
        const auto axis = [](int steps) { return static_cast<double>(steps) / axis_steps; };
        return concat("{\"player\": ", value.player,
                      ", \"action\": ", info == replay_->actions.end() ? concat(value.action) : json_text(info->name),
                      ", \"held\": ", value.held, value.again ? ", \"again\": true" : "", ", \"value\": [",
                      axis(value.steps.x), ", ", axis(value.steps.y), "]}");
    }

    std::string message(const Message& sent) {
        const auto type = std::ranges::find(replay_->message_types, sent.type, &Replay::MessageType::name);
        if (type == replay_->message_types.end())
            throw Error(concat("the replay does not describe its message ", sent.type));
        std::string json = concat("{\"player\": ", sent.player, ", \"type\": ", json_text(sent.type), ", \"value\": ");
        ByteReader reader(sent.bytes);
        messages_.append_json(type->place, reader, json);
        return json + '}';
    }

    const Replay* replay_;
    SchemaReader messages_;
};

/// A damaged one is shown as its error, so that the input can still be read.
std::string save_text(std::span<const std::byte> save) {
    if (save.empty()) return "null";
    const Result<std::string> text = save_to_json({"the save", save});
    if (!text) return json_text(text.error().what());
    std::string indented;
    for (const char letter : std::string_view(*text).substr(0, text->size() - 1)) {
        indented += letter;
        if (letter == '\n') indented += "  ";
    }
    return indented;
}

std::string asset_text(const AssetRecord& asset) {
    return concat("{\"path\": ", json_text(asset.path), ", \"hash\": ", json_text(to_hex(asset.hash)), '}');
}

std::string action_text(const ActionInfo& info) {
    return concat("{\"player\": ", info.player, ", \"action\": ", info.action, ", \"name\": ", json_text(info.name),
                  ", \"kind\": ", json_text(to_string(value_of(info.kind))), '}');
}

} // namespace

std::string replay_to_json(const Replay& replay) {
    Printer printer(replay);
    std::string json;
    const auto member = [&](std::string_view name, const auto& value) {
        json += concat(json.empty() ? "{\n  \"" : ",\n  \"", name, "\": ", value);
    };
    member("weft", json_text("replay"));
    member("game", json_text(replay.game.name));
    member("game_version", json_text(replay.game.version));
    member("flags", concat('[', joined(replay.game.flags, json_text), ']'));
    member("tick_rate", replay.tick_rate);
    member("seed", replay.seed);
    member("systems", lines(replay.systems, json_text));
    member("assets", lines(replay.assets, asset_text));
    member("actions", lines(replay.actions, action_text));
    member("first_tick", replay.first_tick);
    member("save", save_text(replay.save));
    if (!replay.checks.empty()) member("start_check", check_text(replay.checks.front()));
    member("ticks", lines(replay.inputs, [&](const TickInput& input) { return printer.tick(input); }));
    return json + "\n}\n";
}

} // namespace weft
