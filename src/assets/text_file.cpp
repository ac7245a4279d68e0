#include <weft/assets/detail/text_file.hpp>

#include <weft/core/detail/byte_order.hpp>
#include <weft/core/detail/git_lfs.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <cstdint>

namespace weft::detail {
namespace {

using namespace std::string_view_literals;

struct Encoding {
    std::size_t unit = 1; ///< In bytes.
    bool big_endian = false;
};

/// Every format begins with an ASCII character, so the zeros beside that do for a byte order mark.
Encoding encoding_of(std::string_view file) {
    if (file.starts_with("\0\0\xfe\xff"sv)) return {4, true};
    if (file.starts_with("\xff\xfe\0\0"sv)) return {4, false};
    if (file.starts_with("\xfe\xff")) return {2, true};
    if (file.starts_with("\xff\xfe")) return {2, false};
    if (file.size() < 2 || file.starts_with("\0\0\0\0"sv)) return {};
    if (file[0] == 0) return {file[1] != 0 ? 2U : file.starts_with("\0\0\0"sv) ? 4U : 1U, true};
    if (file[1] == 0) return {file.substr(1).starts_with("\0\0\0"sv) ? 4U : 2U, false};
    return {};
}

void append_utf8(std::string& text, std::uint32_t point) {
    const unsigned more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(more == 0 ? point : (0xff80U >> more) | point >> (6 * more));
    for (unsigned left = more; left > 0; --left) text += static_cast<char>(0x80U | (point >> (6 * (left - 1)) & 0x3fU));
}

/// Returns the fault that stopped it, if any.
std::string recode(std::string_view file, Encoding encoding, std::string& text) {
    const std::string_view name = encoding.unit == 2 ? "UTF-16" : "UTF-32";
    const auto take_unit = [&] {
        const std::uint32_t unit =
            number_at(file, 0, encoding.unit, encoding.big_endian ? std::endian::big : std::endian::little);
        file.remove_prefix(encoding.unit);
        return unit;
    };
    while (file.size() >= encoding.unit) {
        std::uint32_t point = take_unit();
        if (encoding.unit == 2 && point >> 10U == 0xd800U >> 10U && file.size() >= 2) {
            const std::uint32_t low = take_unit();
            if (low >> 10U == 0xdc00U >> 10U) point = 0x10000 + ((point & 0x3ffU) << 10U | (low & 0x3ffU));
        }
        if (point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
            return concat("has text that is not ", name, "; save it as UTF-8");
        append_utf8(text, point);
    }
    return file.empty() ? "" : concat("is truncated inside a ", name, " character");
}

void end_lines_with_lf(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
}

TextFile faulty_at(std::string_view text, std::size_t offset, std::string_view fault) {
    return {.fault = std::string(fault),
            .line = 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'))};
}

} // namespace

std::string TextFile::fault_in(std::string_view name) const {
    return line > 0 ? concat(name, ':', line, ": ", fault) : concat(name, ": ", fault);
}

TextFile decode_text(std::span<const std::byte> file) {
    const std::string_view bytes(reinterpret_cast<const char*>(file.data()), file.size());
    std::string text;
    std::string fault;
    if (const Encoding encoding = encoding_of(bytes); encoding.unit > 1)
        fault = recode(bytes, encoding, text);
    else
        text = bytes;
    end_lines_with_lf(text);
    if (!fault.empty()) return faulty_at(text, text.size(), fault);

    // A tool that does not know the mark keeps it as text, and may add another.
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with("\xef\xbb\xbf")) start += 3;
    text.erase(0, start);
    // DOS ends a file with Ctrl-Z, and some programs fill its last block with zeros.
    if (const std::size_t end = std::min(text.find('\0'), text.find('\x1a')); end != std::string::npos) {
        if (text.find_first_not_of("\0\x1a \n"sv, end) != std::string::npos)
            return faulty_at(text, end, "is not text: it holds binary data");
        text.resize(end);
    }

    if (text.find_first_not_of(" \t\n") == std::string::npos) return {.fault = "is empty"};
    if (is_git_lfs_pointer(text)) return {.fault = "is a Git LFS pointer, not the file itself; run 'git lfs pull'"};
    constexpr std::string_view conflict = "<<<<<<< ";
    for (std::size_t at = text.find(conflict); at != std::string::npos; at = text.find(conflict, at + 1))
        if (at == 0 || text[at - 1] == '\n') return faulty_at(text, at, "has a merge conflict; keep one side of it");
    return {.text = std::move(text)};
}

} // namespace weft::detail
