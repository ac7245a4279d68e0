#include "enet_screen.hpp"

#include <weft/net/link.hpp>

#include <enet/enet.h>

namespace weft::net::detail {
namespace {

std::uint16_t network_number(std::span<const std::byte> bytes, std::size_t at) {
    return static_cast<std::uint16_t>(std::to_integer<unsigned>(bytes[at]) << 8U |
                                      std::to_integer<unsigned>(bytes[at + 1]));
}

bool commands_acceptable(std::span<const std::byte> rest) {
    while (!rest.empty()) {
        const auto command = static_cast<enet_uint8>(std::to_integer<int>(rest[0]) & ENET_PROTOCOL_COMMAND_MASK);
        if (command == ENET_PROTOCOL_COMMAND_NONE || command >= ENET_PROTOCOL_COMMAND_COUNT ||
            command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT || command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
            command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
            return false;
        std::size_t size = enet_protocol_command_size(command);
        if (size > rest.size()) return false;
        if (command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE || command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) {
            // Both end in the length of their data.
            const std::size_t length = network_number(rest, size - 2);
            size += length;
            if (length == 0 || length > max_packet_bytes || size > rest.size()) return false;
        }
        rest = rest.subspan(size);
    }
    return true;
}

} // namespace

Screening screen_datagram(std::span<const std::byte> datagram) {
    constexpr std::size_t short_header = offsetof(ENetProtocolHeader, sentTime);
    if (datagram.size() < short_header) return {};
    const std::uint16_t first = network_number(datagram, 0);
    const std::size_t header =
        (first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? sizeof(ENetProtocolHeader) : short_header;
    const auto slot = static_cast<std::uint16_t>(first & ENET_PROTOCOL_MAXIMUM_PEER_ID);
    return {slot == ENET_PROTOCOL_MAXIMUM_PEER_ID ? std::nullopt : std::optional(slot),
            (first & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) == 0 && datagram.size() > header &&
                commands_acceptable(datagram.subspan(header))};
}

} // namespace weft::net::detail
