#pragma once

// Links over UDP and IPv4.

#include <weft/core/result.hpp>
#include <weft/net/link.hpp>

#include <memory>
#include <string>

namespace weft::net {

struct Address {
    std::string host; ///< A name, or four numbers.
    std::uint16_t port = 0;
};

/// Reads `HOST:PORT`. It looks up no name.
[[nodiscard]] Result<Address> parse_address(std::string_view text);

struct HostLink {
    std::unique_ptr<Link> link;
    std::uint16_t port = 0;
};

/// A host's link. An empty host means all of this machine's addresses, and port 0 any free port.
[[nodiscard]] Result<HostLink> listen(const Address& address);
/// A guest's link. It blocks only to look up a name.
[[nodiscard]] Result<std::unique_ptr<Link>> dial(const Address& address);

} // namespace weft::net
