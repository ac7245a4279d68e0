#include "mail.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {

void detail::refuse_action(const TypeInfo& type, std::int64_t value) {
    throw Error(concat("an action of ", type.name, " is ", value, ", but actions must be from 0 to ", max_actions - 1));
}

std::uint8_t detail::checked_player(int player) {
    if (player < 0 || player >= max_players)
        throw Error(concat("there is no player ", player, "; players are from 0 to ", max_players - 1));
    return static_cast<std::uint8_t>(player);
}

std::string ActionId::name() const {
    const std::span<const Enumerator> names = type().enumerators;
    const auto found = std::ranges::find(names, index_, &Enumerator::value);
    return found == names.end() ? concat(index_) : std::string(found->name);
}

Message Message::from(ConstValue value, int player) {
    if (const std::string why = detail::why_not_a_message(value.type()); !why.empty())
        throw Error(concat("cannot send ", why));
    ByteWriter writer;
    encode(value, writer);
    return {detail::checked_player(player), std::string(value.type().name), std::move(writer).take()};
}

IVec2 quantize(Vec2 value) {
    return {math::to_int(value.x * axis_steps), math::to_int(value.y * axis_steps)};
}

} // namespace weft
