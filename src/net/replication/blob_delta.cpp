#include "blob_delta.hpp"

#include <weft/core/hash.hpp>

#include <optional>
#include <utility>

namespace weft::net::detail::replica {
namespace {

using ByteSpan = std::span<const std::byte>;

constexpr std::size_t landmark_bytes = 16;

std::size_t common_head(ByteSpan one, ByteSpan other) {
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

/// Finds where some bytes occur in the base, among its aligned blocks, as rsync does.
class Landmarks {
public:
    explicit Landmarks(ByteSpan base) {
        places_.reserve(base.size() / landmark_bytes);
        for (std::size_t at = 0; at + landmark_bytes <= base.size(); at += landmark_bytes)
            places_.emplace_back(hash_bytes(base.subspan(at, landmark_bytes)), at);
        std::ranges::sort(places_);
    }

    /// The first from `expected` on, if there is one.
    [[nodiscard]] std::optional<std::size_t> find(ByteSpan bytes, std::size_t expected) const {
        if (places_.empty() || bytes.size() < landmark_bytes) return std::nullopt;
        const Hash hash = hash_bytes(bytes.first(landmark_bytes));
        const auto found = std::ranges::lower_bound(places_, std::pair(hash, expected));
        if (found != places_.end() && found->first == hash) return found->second;
        if (found != places_.begin() && (found - 1)->first == hash) return (found - 1)->second;
        return std::nullopt;
    }

private:
    std::vector<std::pair<Hash, std::size_t>> places_;
};

} // namespace

void write_blob(BitWriter& writer, ByteSpan base, ByteSpan blob) {
    const std::size_t head = common_head(base, blob);
    base = base.subspan(head);
    blob = blob.subspan(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(base.rbegin(), base.rend(), blob.rbegin(), blob.rend()).first - base.rbegin());
    base = base.first(base.size() - tail);
    blob = blob.first(blob.size() - tail);
    writer.number(head, 2);
    writer.number(tail, 2);

    const Landmarks landmarks(base);
    std::size_t written = 0;
    std::size_t expected = 0;
    std::size_t copied = 0;
    const auto write_new_bytes = [&](std::size_t end) {
        writer.number(end - written, 3);
        writer.bytes(blob.subspan(written, end - written));
    };
    for (std::size_t at = 0; at < blob.size(); ++at) {
        const std::optional<std::size_t> found = landmarks.find(blob.subspan(at), expected);
        if (!found) continue;
        std::size_t back = 0;
        while (at - back > written && *found > back && blob[at - back - 1] == base[*found - back - 1]) ++back;
        const std::size_t length =
            std::min(back + common_head(blob.subspan(at), base.subspan(*found)), base.size() - copied);
        if (length < back + landmark_bytes) break;
        write_new_bytes(at - back);
        writer.bit(true);
        writer.difference(*found - back - expected, 4);
        writer.number(length, 6);
        written = at - back + length;
        expected = *found - back + length;
        copied += length;
        at = written - 1;
    }
    write_new_bytes(blob.size());
    writer.bit(false);
}

std::vector<std::byte> read_blob(BitReader& reader, ByteSpan base) {
    const ByteSpan head = base.first(reader.number_below(base.size() + 1, 2));
    const ByteSpan tail = base.last(reader.number_below(base.size() - head.size() + 1, 2));
    base = base.subspan(head.size(), base.size() - head.size() - tail.size());

    std::vector<std::byte> blob(head.begin(), head.end());
    std::size_t copied = 0;
    reader.append_bytes(blob, reader.number(3));
    for (std::uint64_t at = 0; reader.bit(); reader.append_bytes(blob, reader.number(3))) {
        at += reader.difference(4);
        if (at > base.size()) throw Error("a change starts outside its base");
        const ByteSpan stretch =
            base.subspan(at, reader.number_below(base.size() - std::max<std::size_t>(at, copied) + 1, 6));
        blob.insert(blob.end(), stretch.begin(), stretch.end());
        at += stretch.size();
        copied += stretch.size();
    }
    blob.insert(blob.end(), tail.begin(), tail.end());
    return blob;
}

} // namespace weft::net::detail::replica
