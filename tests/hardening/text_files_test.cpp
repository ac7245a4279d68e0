// Files as Windows and editors save them, given to every reader of text.

#include "readers.hpp"

#include <support/errors.hpp>

#include <weft/core/text.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace hardening {
namespace {

using namespace std::string_literals;
using support::mentions;

std::string with_each(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// UTF-16 or UTF-32, for a `width` of 2 or 4.
std::string widened(std::string_view text, unsigned width, bool big_endian) {
    std::string wide;
    const auto put = [&](unsigned unit) {
        for (unsigned byte = 0; byte < width; ++byte)
            wide += static_cast<char>(unit >> 8 * (big_endian ? width - 1 - byte : byte));
    };
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const unsigned more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0 ? 1 : 0;
        unsigned point = more == 0 ? lead : lead & 0x3fU >> more;
        for (unsigned left = more; left > 0; --left) point = point << 6U | (static_cast<unsigned>(text[at++]) & 0x3fU);
        if (width == 2 && point > 0xffff) {
            put(0xd800 + ((point - 0x10000) >> 10U));
            point = 0xdc00 + (point & 0x3ffU);
        }
        put(point);
    }
    return wide;
}

constexpr const char* byte_order_mark = "\xef\xbb\xbf";

class TextFile : public testing::TestWithParam<Reader> {
protected:
    void expect_the_same(std::string_view change, const std::string& contents) const {
        std::string read;
        try {
            read = reader.read(contents);
        } catch (const weft::Error& error) {
            read = error.what();
        }
        EXPECT_EQ(read, plain) << change;
    }

    [[nodiscard]] std::string refusal_of(const std::string& contents) const {
        return support::error_from([&] { static_cast<void>(reader.read(contents)); });
    }

    const Reader& reader = GetParam();
    const std::string& text = reader.text;
    const std::string plain = reader.read(text);
    const std::size_t second_line = text.find('\n') + 1;
};

TEST_P(TextFile, ReadsTheSameInEveryEncodingAndWithEveryLineEnding) {
    ASSERT_THAT(plain, mentions(reader.expected));
    for (const char* ending : {"\n", "\r\n", "\r"}) {
        for (const char* mark : {"", byte_order_mark}) {
            SCOPED_TRACE(testing::PrintToString(std::pair(std::string(ending), std::string(mark))));
            const std::string utf8 = mark + with_each(text, "\n", ending);
            expect_the_same("UTF-8", utf8);
            expect_the_same("UTF-16LE", widened(utf8, 2, false));
            expect_the_same("UTF-16BE", widened(utf8, 2, true));
            expect_the_same("UTF-32LE", widened(utf8, 4, false));
            expect_the_same("UTF-32BE", widened(utf8, 4, true));
        }
    }
    expect_the_same("two marks", weft::concat(byte_order_mark, byte_order_mark, text));
}

TEST_P(TextFile, ReadsTheSameHoweverItEnds) {
    expect_the_same("no last line ending", text.substr(0, text.size() - 1));
    expect_the_same("blank lines", text + "\r\n\r\n");
    expect_the_same("Ctrl-Z", text + "\x1a");
    expect_the_same("zeros", text + "\0\0\0"s);
}

TEST_P(TextFile, TakesCommentsAndJsonTakesTrailingCommas) {
    const auto at_end_of_first_line = [&](std::string_view more) {
        return std::string(text).insert(second_line - 1, more);
    };
    switch (reader.syntax) {
    case Reader::Syntax::Json:
        expect_the_same("a line comment", at_end_of_first_line(" // it's \"mine\", café"));
        expect_the_same("a block comment", "/* {café} */ " + text);
        expect_the_same("trailing commas", with_each(with_each(text, "}", ",}"), "]", ",]"));
        break;
    case Reader::Syntax::Xml: expect_the_same("a comment", at_end_of_first_line("<!-- <map> café -->")); break;
    case Reader::Syntax::Glsl: EXPECT_THAT(plain, testing::StartsWith("// Zo?? ????\n"));
    }
}

TEST_P(TextFile, OneThatIsNotItselfIsRefusedInTheSameWords) {
    for (const std::string& blank : {""s, " \r\n"s, std::string(byte_order_mark), "\xff\xfe"s, std::string(64, '\0')})
        EXPECT_THAT(refusal_of(blank), mentions(reader.file + ": is empty"));
    EXPECT_THAT(refusal_of("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
                mentions(reader.file + ": is a Git LFS pointer"));
    const std::string conflict = std::string(text).insert(second_line, "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n");
    EXPECT_THAT(refusal_of(conflict), mentions(reader.file + ":2: has a merge conflict"));
    EXPECT_THAT(refusal_of(std::string(text).insert(second_line + 1, "\0\0"s)),
                mentions(reader.file + ":2: is not text"));
    EXPECT_THAT(refusal_of(widened(text, 2, false).substr(0, 2 * second_line + 1)),
                mentions(reader.file + ":2: is truncated"));
    EXPECT_THAT(refusal_of(widened(text, 2, false).insert(2 * second_line, "\0\xd8"s)),
                mentions(reader.file + ":2: has text that is not UTF-16"));
}

TEST_P(TextFile, OneInAWindowsCodePageOrCutShortIsNeverMisread) {
    const std::string latin = with_each(text, "ë 🐉", "\xeb");
    if (reader.syntax == Reader::Syntax::Glsl) {
        EXPECT_THAT(reader.read(latin), mentions(reader.expected)) << "only its comments can be other than ASCII";
        return;
    }
    EXPECT_THAT(refusal_of(latin), mentions(reader.file + ':', "not UTF-8"));
    EXPECT_THAT(refusal_of(text.substr(0, text.rfind('\n', text.size() - 2))),
                mentions(reader.file + ':', "truncated"));
}

INSTANTIATE_TEST_SUITE_P(, TextFile, testing::ValuesIn(readers()), testing::PrintToStringParamName());

using PathInAFile = TextFile;

TEST_P(PathInAFile, MayHaveBackslashes) {
    const std::string path = with_each(reader.link, "/", reader.syntax == Reader::Syntax::Json ? R"(\\)" : R"(\)");
    expect_the_same(path, with_each(text, reader.link, path));
    if (reader.syntax != Reader::Syntax::Json) return;
    EXPECT_THAT(refusal_of(with_each(text, "art/", R"(art\my )")), mentions(reader.file + ':', "backslash"));
}

TEST_P(PathInAFile, InTheWrongCaseIsRefusedWithTheRightOne) {
    EXPECT_THAT(refusal_of(with_each(text, "art/", "Art/")), mentions(reader.link, "letter case"));
}

std::vector<Reader> readers_with_links() {
    std::vector<Reader> chosen = readers();
    std::erase_if(chosen, [](const Reader& reader) { return reader.link.empty(); });
    return chosen;
}

INSTANTIATE_TEST_SUITE_P(, PathInAFile, testing::ValuesIn(readers_with_links()), testing::PrintToStringParamName());

} // namespace
} // namespace hardening
