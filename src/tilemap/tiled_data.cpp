#include "tiled_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

namespace weft::detail::tilemap::tiled {
namespace {

using RowTaker = FunctionRef<void(int y, std::span<const std::uint32_t> gids)>;
using Block = std::array<std::byte, 16'384>;

constexpr bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

/// Gathers ids into rows, and keeps count.
class RowCutter {
public:
    RowCutter(const Node& data, IVec2 size, RowTaker take) : data_(data), size_(size), take_(take) {}

    void add(std::uint32_t gid) {
        if (y_ == size_.y || size_.x == 0) data_.fail(concat("has more tiles than its size, ", expected()));
        row_.push_back(gid);
        if (row_.size() < static_cast<std::size_t>(size_.x)) return;
        take_(y_++, row_);
        row_.clear();
    }

    void add_word(std::string_view word) {
        const auto gid = parse_gid(word);
        if (!gid)
            data_.fail(concat("has ", in_quotes(word), " for a tile id, in column ", row_.size(), " of row ", y_));
        add(*gid);
    }

    /// An id may be split between two calls.
    void add_bytes(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) {
            partial_ = partial_ >> 8U | std::to_integer<std::uint32_t>(byte) << 24U;
            if (++bytes_ % 4 == 0) add(partial_);
        }
    }

    void finish() const {
        const std::int64_t count = std::int64_t{y_} * size_.x + std::ssize(row_);
        if (count == std::int64_t{size_.x} * size_.y && bytes_ % 4 == 0) return;
        data_.fail(concat("has ", count, " tiles", bytes_ % 4 != 0 ? " and part of another" : "", ", but its size is ",
                          expected()));
    }

private:
    [[nodiscard]] std::string expected() const {
        return concat(size_.x, " x ", size_.y, " = ", std::int64_t{size_.x} * size_.y);
    }

    Node data_;
    IVec2 size_;
    RowTaker take_;
    std::vector<std::uint32_t> row_;
    int y_ = 0;
    std::uint32_t partial_ = 0;
    std::uint64_t bytes_ = 0;
};

void read_csv(std::string_view text, RowCutter& rows) {
    const auto parts_words = [](char letter) { return letter == ',' || is_blank(letter); };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t start = at;
        while (at < text.size() && !parts_words(text[at])) ++at;
        if (at > start) rows.add_word(text.substr(start, at - start));
    }
}

/// Tells zlib from gzip by the header, as Tiled does.
void read_deflated(const Node& data, std::span<const std::byte> packed, RowCutter& rows) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size()); // A tree's text is under 4 GiB.
    Block block;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) data.fail("has compressed data that is cut short");
        if (status != Z_OK && status != Z_STREAM_END)
            data.fail(concat("has damaged compressed data: ", stream.msg != nullptr ? stream.msg : zError(status)));
        rows.add_bytes(std::span(block).first(block.size() - stream.avail_out));
    }
    if (stream.avail_in > 0) data.fail("has more after the end of its compressed data");
}

void read_zstd(const Node& data, std::span<const std::byte> packed, RowCutter& rows) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (context == nullptr) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    Block block;
    for (std::size_t wanted = 1; wanted != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out{block.data(), block.size(), 0};
        wanted = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(wanted) != 0) data.fail(concat("has damaged compressed data: ", ZSTD_getErrorName(wanted)));
        if (wanted != 0 && in.pos == in.size && out.pos < out.size) data.fail("has compressed data that is cut short");
        rows.add_bytes(std::span(block).first(out.pos));
    }
}

} // namespace

std::vector<std::byte> from_base64(const Node& data) {
    static constexpr std::uint8_t no_digit = 64;
    static constexpr auto values = [] {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        table.fill(no_digit);
        for (std::uint8_t value = 0; value < no_digit; ++value)
            table[static_cast<unsigned char>(digits[value])] = value;
        return table;
    }();
    std::string_view text = data.as_text();
    text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
    std::vector<std::byte> bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : text) {
        const std::uint8_t value = values[static_cast<unsigned char>(letter)];
        if (value == no_digit) {
            if (!is_blank(letter)) data.fail("has data with a character that does not belong in base64");
            continue;
        }
        bits = bits << 6U | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<std::byte>(bits >> held));
    }
    return bytes;
}

Packing packing_of(const Node& layer) {
    if (layer.choice("encoding", {"csv", "base64"}) == 0) return Packing::Csv;
    if (layer.text("compression").empty()) return Packing::Base64;
    return layer.choice("compression", {"zstd", "zlib", "gzip"}) == 0 ? Packing::Zstd : Packing::Deflated;
}

void read_rows(const Node& data, Packing packing, IVec2 size, RowTaker take) {
    RowCutter rows(data, size, take);
    if (data.json().is(JsonKind::Array)) {
        for (const JsonNode gid : data.json()) rows.add_word(gid.text());
    } else if (packing == Packing::Csv) {
        read_csv(data.as_text(), rows);
    } else if (packing == Packing::Base64) {
        rows.add_bytes(from_base64(data));
    } else if (packing == Packing::Zstd) {
        read_zstd(data, from_base64(data), rows);
    } else {
        read_deflated(data, from_base64(data), rows);
    }
    rows.finish();
}

} // namespace weft::detail::tilemap::tiled
