#include "mail.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail {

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
    const auto found = boxes_.find(message.type);
    if (found == boxes_.end())
        return Error(concat("has no reader; give a tick system a weft::MessageReader<", message.type, '>'));
    try {
        OwnedValue value(*found->second.type);
        ByteReader reader(message.bytes);
        decode(value.get(), reader);
        if (reader.remaining() > 0) reader.fail("there are bytes after its end");
        found->second.inbox.push_back({message.player, std::move(value)});
    } catch (const Error& error) {
        return Error(concat("is damaged: ", error.what()));
    }
    return {};
}

void Mail::clear() {
    for (auto& [name, box] : boxes_) box.inbox.clear();
}

} // namespace weft::detail
