#include "cipher.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstring>

namespace weft::net::detail {
namespace {

static_assert(Cipher::tag_bytes == crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(sizeof(Secret) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(sizeof(KeyExchange::Share) == crypto_core_ristretto255_BYTES);

using Digest = std::array<unsigned char, crypto_core_ristretto255_HASHBYTES>;
using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

void start_sodium() {
    if (sodium_init() < 0) throw Error("libsodium cannot be started");
}

Nonce nonce_of(Delivery delivery, std::uint64_t number) {
    Nonce nonce{};
    std::memcpy(nonce.data(), &number, sizeof number);
    nonce.back() = static_cast<unsigned char>(delivery);
    return nonce;
}

std::span<const unsigned char> letters_of(std::string_view text) {
    return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

/// Each part's length goes before it, so that no two lists hash alike.
Digest digest_of(std::initializer_list<std::span<const unsigned char>> parts) {
    Digest digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, digest.size());
    for (const std::span<const unsigned char> part : parts) {
        const std::uint64_t size = part.size();
        crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(&size), sizeof size);
        crypto_generichash_update(&state, part.data(), part.size());
    }
    crypto_generichash_final(&state, digest.data(), digest.size());
    return digest;
}

} // namespace

void Cipher::seal(Delivery delivery, std::uint64_t number, std::span<std::byte> bytes) const {
    auto* data = reinterpret_cast<unsigned char*>(bytes.data());
    crypto_aead_chacha20poly1305_ietf_encrypt(data, nullptr, data, bytes.size() - tag_bytes, nullptr, 0, nullptr,
                                              nonce_of(delivery, number).data(), sending_.data());
}

bool Cipher::open(Delivery delivery, std::uint64_t number, std::span<std::byte> bytes) const {
    auto* data = reinterpret_cast<unsigned char*>(bytes.data());
    return bytes.size() >= tag_bytes &&
           crypto_aead_chacha20poly1305_ietf_decrypt(data, nullptr, nullptr, data, bytes.size(), nullptr, 0,
                                                     nonce_of(delivery, number).data(), receiving_.data()) == 0;
}

KeyExchange::Salt KeyExchange::new_salt() {
    start_sodium();
    Salt salt{};
    randombytes_buf(salt.data(), salt.size());
    return salt;
}

KeyExchange::KeyExchange(std::string_view match_key, const Salt& salt) : salt_(salt) {
    start_sodium();
    Share generator{};
    const Digest digest = digest_of({letters_of("weft generator"), letters_of(match_key), salt});
    crypto_core_ristretto255_from_hash(generator.data(), digest.data());
    crypto_core_ristretto255_scalar_random(scalar_.data());
    if (crypto_scalarmult_ristretto255(share_.data(), scalar_.data(), generator.data()) != 0)
        throw Error("no keys can be made from this match key");
}

Cipher KeyExchange::finish(Side side, const Share& other) const {
    Share common{};
    if (crypto_scalarmult_ristretto255(common.data(), scalar_.data(), other.data()) != 0)
        throw Error("the share of the key is not valid");
    const bool host = side == Side::Host;
    const Digest keys =
        digest_of({letters_of("weft keys"), salt_, common, host ? other : share_, host ? share_ : other});
    Secret to_host{};
    Secret to_guest{};
    std::ranges::copy(std::span(keys).first(to_host.size()), to_host.begin());
    std::ranges::copy(std::span(keys).last(to_guest.size()), to_guest.begin());
    return host ? Cipher(to_guest, to_host) : Cipher(to_host, to_guest);
}

std::uint64_t unguessable_number() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

} // namespace weft::net::detail
