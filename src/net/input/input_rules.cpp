#include "input_rules.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/log.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft::net::detail {
namespace {

constexpr std::size_t max_waiting_messages = 4096;
/// So that a burst of large messages is not taken for a flood.
constexpr std::size_t steady_message_bytes = 2048;

bool belongs_to_engine(std::string_view type) {
    return type.starts_with("weft::");
}

Result<> try_decoding(const TypeInfo& type, const Message& message) {
    try {
        ByteReader reader(message.bytes);
        // A reader's allowance suits a file. This leaves a message 64 KiB, and 256 bytes for each of its own.
        reader.allow(1023, std::size_t{64} << 10U);
        OwnedValue value(type);
        decode(value.get(), reader);
        if (reader.remaining() > 0) reader.fail("there are bytes after its end");
    } catch (const std::exception& error) {
        return Error(concat("the message ", type.name, " is damaged: ", error.what()));
    }
    return {};
}

/// Of two for one action, the later counts.
void put_action(std::vector<ActionValue>& actions, ActionValue value) {
    value.again = value.again && value.held;
    auto place = std::ranges::lower_bound(actions, value.action, {}, &ActionValue::action);
    if (place != actions.end() && place->action == value.action) place = actions.erase(place);
    if (value.held || value.steps != IVec2{}) actions.insert(place, value);
}

} // namespace

InputRules::InputRules(Simulation& simulation) : types_(simulation.message_types()) {
    std::erase_if(types_, [](const TypeInfo* type) { return belongs_to_engine(type->name); });
}

std::optional<std::size_t> InputRules::place_of(std::string_view type) const {
    const auto found = std::ranges::lower_bound(types_, type, {}, [](const TypeInfo* known) { return known->name; });
    if (found == types_.end() || (*found)->name != type) return std::nullopt;
    return static_cast<std::size_t>(found - types_.begin());
}

Result<> InputRules::vet(TickInput& input, int player) const {
    const std::uint8_t sender = weft::detail::checked_player(player);
    if (input.actions.size() > max_actions) return Error(concat("a tick has ", input.actions.size(), " actions"));
    for (ActionValue& value : input.actions) {
        if (value.action >= max_actions)
            return Error(concat("there is no action ", value.action, "; actions are from 0 to ", max_actions - 1));
        value.player = sender;
    }

    if (input.messages.size() > max_tick_messages)
        return Error(concat("a tick has ", input.messages.size(), " messages, and the limit is ", max_tick_messages));
    std::size_t bytes = 0;
    for (Message& message : input.messages) {
        if (belongs_to_engine(message.type)) return Error(concat("no player may send the message ", message.type));
        const std::optional<std::size_t> place = place_of(message.type);
        if (!place)
            return Error(concat("the message ", message.type,
                                " has no reader; give a tick system a weft::MessageReader<", message.type, '>'));
        bytes += message.bytes.size();
        if (bytes > max_tick_message_bytes)
            return Error(concat("the message ", message.type, " takes a tick's messages to ", bytes,
                                " bytes, and online the limit is ", max_tick_message_bytes));
        if (Result<> decoded = try_decoding(*types_[*place], message); !decoded) return decoded;
        message.player = sender;
    }
    return {};
}

Result<TickInput> LocalInput::take(const InputRules& rules, const TickInput& local, bool with_messages) {
    for (const Message& message : local.messages) {
        if (message.player != 0) continue;
        if (belongs_to_engine(message.type)) {
            log::warning("the message ", message.type, " is dropped, since the other players would not get it");
            continue;
        }
        TickInput alone;
        alone.messages.push_back(message);
        if (const Result<> vetted = rules.vet(alone, 0); !vetted) return vetted.error();
        if (waiting_.size() >= max_waiting_messages)
            return Error(concat(max_waiting_messages, " messages are waiting to be sent; online, a tick takes ",
                                max_tick_messages, " of them, or ", steady_message_bytes, " bytes on average"));
        waiting_.push_back(message);
    }

    TickInput input;
    for (const ActionValue& value : local.actions)
        if (value.player == 0) put_action(input.actions, value);
    if (const Result<> vetted = rules.vet(input, 0); !vetted) return vetted.error();

    bytes_owed_ -= std::min(bytes_owed_, steady_message_bytes);
    if (!with_messages || bytes_owed_ > 0) return input;
    while (!waiting_.empty() && input.messages.size() < max_tick_messages) {
        if (bytes_owed_ + waiting_.front().bytes.size() > max_tick_message_bytes) break;
        bytes_owed_ += waiting_.front().bytes.size();
        input.messages.push_back(std::move(waiting_.front()));
        waiting_.pop_front();
        if (taken_back_ > 0) --taken_back_;
    }
    return input;
}

void LocalInput::send_again(std::span<const Message> messages) {
    for (const Message& message : messages)
        waiting_.insert(waiting_.begin() + static_cast<std::ptrdiff_t>(taken_back_++), message);
}

} // namespace weft::net::detail
