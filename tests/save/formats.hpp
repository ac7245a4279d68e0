#pragma once

#include <support/errors.hpp>

#include <weft/ecs.hpp>
#include <weft/save.hpp>
#include <weft/save/container.hpp>

namespace saves {

using Bytes = std::vector<std::byte>;

inline Bytes bytes_of(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

inline std::string json_of(const weft::World& world) {
    return text_of(weft::world_to_bytes(world, weft::SaveFormat::Json).value());
}

template <class T>
std::string error_of(const weft::Result<T>& result) {
    return result ? "(it succeeded)" : result.error().what();
}

inline void expect_clean(const weft::Result<weft::LoadReport>& loaded) {
    EXPECT_EQ(to_string(loaded.value()), "");
}

/// A suite whose tests run once for each format.
class InBothFormats : public testing::TestWithParam<weft::SaveFormat> {
protected:
    static Bytes saved(const weft::World& world) { return weft::world_to_bytes(world, GetParam()).value(); }
    static std::string file_name() { return GetParam() == weft::SaveFormat::Json ? "game.json" : "game.save"; }

    /// Returns the report.
    static std::string reload(const weft::World& from, weft::World& to) {
        return to_string(weft::world_from_bytes(to, saved(from)).value());
    }

    /// As if a program with another name, of the same length, had written it.
    static Bytes renamed(const Bytes& file, std::string_view from, std::string_view to) {
        if (GetParam() == weft::SaveFormat::Json) return bytes_of(replaced(text_of(file), from, to));
        const Bytes body = weft::unpack_file({"save"}, file, "").value().body;
        return weft::pack_file({"save"}, bytes_of(replaced(text_of(body), from, to))).value();
    }
};

inline std::string format_name(const testing::TestParamInfo<weft::SaveFormat>& info) {
    return info.param == weft::SaveFormat::Json ? "Json" : "Binary";
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a type.
#define IN_BOTH_FORMATS(suite)                                                                                         \
    using suite = saves::InBothFormats;                                                                                \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(weft::SaveFormat::Binary, weft::SaveFormat::Json),               \
                             saves::format_name)
// NOLINTEND(bugprone-macro-parentheses)

} // namespace saves
