#pragma once

// Online play: rollback, an authoritative server, and the links that carry both.

#include <weft/net/agones.hpp>
#include <weft/net/link.hpp>
#include <weft/net/players.hpp>
#include <weft/net/replication.hpp>
#include <weft/net/rollback.hpp>
#include <weft/net/session.hpp>
#include <weft/net/test_network.hpp>
#include <weft/net/udp.hpp>
