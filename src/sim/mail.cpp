#include "mail.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/log.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

void decode_message(const Message& message, Value value) {
    ByteReader reader(message.bytes);
    decode(value, reader);
    if (reader.remaining() > 0) reader.fail("there are bytes after its end");
}

} // namespace

std::string why_not_a_message(const TypeInfo& type) {
    if (!type.reflected) return concat(type.name, " as a message, since it is not reflected: ", type.why_not_reflected);
    if (!type.portable_name)
        return concat(type.name, " as a message, since compilers spell it differently; give it a type_name");
    return {};
}

const Inbox& Mail::open(const TypeInfo& type) {
    Box& box = boxes_.try_emplace(type.name, Box{&type, {}}).first->second;
    if (box.type != &type) throw Error(concat("two different types of message are both named ", type.name));
    return box.inbox;
}

std::vector<const TypeInfo*> Mail::types() const {
    std::vector<const TypeInfo*> types;
    types.reserve(boxes_.size());
    for (const auto& [name, box] : boxes_) types.push_back(box.type);
    return types;
}

Result<> Mail::deliver(std::span<const Message> messages) {
    clear();
    std::vector<std::pair<std::uint8_t, std::size_t>> order;
    order.reserve(messages.size());
    for (const Message& message : messages) order.emplace_back(message.player, order.size());
    std::ranges::sort(order);
    for (const auto& [player, index] : order) {
        const Message& message = messages[index];
        if (const Result<> delivered = put(message); !delivered) {
            clear();
            return Error(
                concat("the message ", message.type, " from player ", message.player, ' ', delivered.error().what()));
        }
    }
    return {};
}

Result<> Mail::put(const Message& message) {
    if (message.player >= max_players) return Error(concat("is refused: players are from 0 to ", max_players - 1));
    if (message.type == Edit::type_name) {
        put_edit(message);
        return {};
    }
    const auto found = boxes_.find(message.type);
    if (found == boxes_.end())
        return Error(concat("has no reader; give a tick system a weft::MessageReader<", message.type, '>'));
    try {
        OwnedValue value(*found->second.type);
        decode_message(message, value.get());
        found->second.inbox.push_back({message.player, std::move(value)});
    } catch (const Error& error) {
        return Error(concat("is damaged: ", error.what()));
    }
    return {};
}

bool Mail::turn_away(const Message& message) const {
    if (accepts_edits_ || message.type != Edit::type_name) return false;
    log::warning("an edit from player ", message.player, " is dropped: this simulation accepts none");
    return true;
}

void Mail::put_edit(const Message& message) {
    if (turn_away(message)) return;
    try {
        Edit edit;
        decode_message(message, value_of(edit));
        edits_.push_back(std::move(edit));
    } catch (const Error& error) {
        log::warning("an edit from player ", message.player, " is dropped, since it is damaged: ", error.what());
    }
}

void Mail::clear() {
    edits_.clear();
    for (auto& [name, box] : boxes_) box.inbox.clear();
}

} // namespace weft::detail
