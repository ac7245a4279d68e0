// Not joined: every app links this, and one that is not online must load no library of the network.

#include <weft/net/udp.hpp>

#include <weft/core/text.hpp>

#include <charconv>

namespace weft::net {

Result<Address> parse_address(std::string_view text) {
    const auto refuse = [&](std::string_view cause) {
        return Error(concat('\'', text, "' is not HOST:PORT: ", cause));
    };
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return refuse("it has no port");
    if (text.rfind(':') != colon) return refuse("it has several colons, and IPv6 is not supported");
    if (colon == 0) return refuse("it has no host");
    const std::string_view digits = text.substr(colon + 1);
    std::uint16_t port = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (failure != std::errc{} || end != digits.data() + digits.size() || port == 0)
        return refuse("the port must be from 1 to 65535");
    return Address{std::string(text.substr(0, colon)), port};
}

} // namespace weft::net
